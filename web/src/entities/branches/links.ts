/** The URL of a branch's diff. */
import { linkOptions } from "@tanstack/react-router";
import type { Branch } from "@/api";

export function linkToDiff({ id, task_id }: Branch) {
  return linkOptions({
    to: "/t/$taskId/diff/$branchId",
    params: { taskId: task_id, branchId: id },
  });
}
