/** Applies the server's events to the approvals that wait for an answer. */
import type { Approval, Frame } from "@/api";
import { removeById, upsert } from "@/sync/lists";

export function applyToApprovals(approvals: Approval[], frame: Frame): Approval[] {
  switch (frame.type) {
    case "approval.created":
    case "approval.updated":
      return upsert(approvals, frame.data);
    case "approval.resolved":
      return removeById(approvals, frame.data.id);
    default:
      return approvals;
  }
}
