/** Loads a task's branches, with their diffs and the logs of their checks. */
import { useQuery } from "@tanstack/react-query";
import { api, items, ok } from "@/api";
import { useMe } from "@/entities/members/queries";
import { liveQuery } from "@/sync/live";
import { shownBranches } from "./choose";
import { applyToBranches } from "./reducers";

export function branchesQuery(task_id: string) {
  return liveQuery({
    queryKey: ["branches", task_id],
    load: () => items(api.GET("/tasks/{task_id}/branches", { params: { path: { task_id } } })),
    apply: (branches, frame) => applyToBranches(branches, frame, task_id),
    // Who can deliver them follows the task's assignee, and that agent's maintainers.
    outdatedBy: (frame) =>
      frame.type === "agent.updated" ||
      (frame.type === "message.created" &&
        frame.data.conversation_id === task_id &&
        ["assigned", "claimed"].includes(frame.data.entry?.action ?? "")),
  });
}

export function diffQuery(branch_id: string) {
  return liveQuery({
    queryKey: ["diff", branch_id],
    load: () => ok(api.GET("/branches/{branch_id}/diff", { params: { path: { branch_id } } })),
    outdatedBy: (frame) => frame.type === "branch.updated" && frame.data.id === branch_id,
  });
}

export function checkQuery(branch_id: string) {
  return liveQuery({
    queryKey: ["check", branch_id],
    load: () => ok(api.GET("/branches/{branch_id}/check", { params: { path: { branch_id } } })),
    outdatedBy: (frame) => frame.type === "branch.updated" && frame.data.id === branch_id,
    transient: true,
  });
}

/** Returns `all` of a task's branches, and those that this person is `shown`. */
export function useBranches(taskId: string) {
  const me = useMe();
  const all = useQuery(branchesQuery(taskId)).data ?? [];
  return { all, shown: shownBranches(all, me.id) };
}
