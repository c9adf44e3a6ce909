/** Answers an approval or a question. */
import { api, ok, type Answer } from "@/api";
import { write } from "@/sync/live";

export function answerApproval(approval_id: string, body: Answer) {
  const request = api.POST("/approvals/{approval_id}/answer", {
    params: { path: { approval_id } },
    body,
  });
  return write(ok(request), (data) => ({ type: "approval.resolved", data }));
}
