/** Loads a task's branches, and their diffs. */
import { api, items, ok } from "@/api";
import { liveQuery } from "@/sync/live";
import { applyToBranches } from "./reducers";

export function branchesQuery(task_id: string) {
  return liveQuery({
    queryKey: ["branches", task_id],
    load: () => items(api.GET("/tasks/{task_id}/branches", { params: { path: { task_id } } })),
    apply: (branches, frame) => applyToBranches(branches, frame, task_id),
  });
}

export function diffQuery(branch_id: string) {
  return liveQuery({
    queryKey: ["diff", branch_id],
    load: () => ok(api.GET("/branches/{branch_id}/diff", { params: { path: { branch_id } } })),
    outdatedBy: (frame) => frame.type === "branch.updated" && frame.data.id === branch_id,
  });
}
