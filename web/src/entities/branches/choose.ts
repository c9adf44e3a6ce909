/** Decides which of a task's branches a person is shown, and what they can do with one. */
import type { Branch } from "@/api";

/**
 * Returns one branch for each piece of work. Clones of a repository hold the same commits, so of
 * those it is one's own, unless that lacks newer work.
 */
export function shownBranches(branches: Branch[], meId: string): Branch[] {
  const headOf = (id: string | null) => branches.find((each) => each.id === id)?.head;
  const upToDate = branches.filter(
    ({ superseded_by, head }) => !superseded_by || headOf(superseded_by) === head,
  );
  const rank = (branch: Branch) =>
    2 * Number(!canDeliver(branch, meId)) + Number(branch.superseded_by !== null);
  const best = upToDate.toSorted((a, b) => rank(a) - rank(b));
  return upToDate.filter((branch) => best.find(({ head }) => head === branch.head) === branch);
}

export function isUnmerged({ state, changed_files, not_committed, left_out }: Branch): boolean {
  const hasWork = changed_files > 0 || not_committed !== "" || left_out.length > 0;
  return state === "conflict" || (state === "open" && hasWork);
}

/** Whether a person owns a branch's project, or maintains its task's agent. */
export function canDeliver({ owner_id, maintainer_ids }: Branch, meId: string): boolean {
  return owner_id === meId || maintainer_ids.includes(meId);
}

export function canMerge(branch: Branch, meId: string): boolean {
  const { parent_id, state, changed_files, not_committed } = branch;
  const whole = state === "open" && changed_files > 0 && !not_committed;
  return canDeliver(branch, meId) && !parent_id && whole;
}
