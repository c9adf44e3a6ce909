/** Decides what a branch's pull request calls for, and who follows it. */
import type { Branch, ForgeCheck, Task } from "@/api";

const VANISHED = ["pull_gone", "branch_deleted"];
const URGENCY = ["failed", "running", "cancelled"];

export function hasOpenPull({ pull }: Branch): boolean {
  return pull?.state === "open" && !VANISHED.includes(pull.problem?.code ?? "");
}

/** What a push would do: open a first pull request, make up for a lost one, or add to one. */
export function nextPush(branch: Branch): "first" | "again" | "more" | undefined {
  const { pull, pushed, url } = branch;
  if (pull && !hasOpenPull(branch) && (pushed || url)) return "again";
  if (!url) return "first";
  return pushed ? undefined : "more";
}

/** Sorts checks so that those which keep a pull request from being green come first. */
export function byUrgency(checks: ForgeCheck[]): ForgeCheck[] {
  const rank = ({ state }: ForgeCheck) =>
    URGENCY.includes(state) ? URGENCY.indexOf(state) : URGENCY.length;
  return checks.toSorted((a, b) => rank(a) - rank(b));
}

/** Whether a task's texts come through this person's login, so that they may release one. */
export function followsForge(task: Task, branches: Branch[], meId: string): boolean {
  const owners = branches.filter(({ pull }) => pull).map(({ owner_id }) => owner_id);
  return owners.length > 0 ? owners.includes(meId) : task.creator_id === meId;
}
