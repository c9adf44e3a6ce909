/** Applies the server's events to a task's branches. */
import type { Branch, Frame } from "@/api";
import { upsert } from "@/sync/lists";

export function applyToBranches(branches: Branch[], frame: Frame, taskId: string): Branch[] {
  const concerns = frame.type === "branch.updated" && frame.data.task_id === taskId;
  return concerns ? upsert(branches, frame.data) : branches;
}
