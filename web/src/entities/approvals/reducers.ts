/** How frames change the approvals that wait for an answer. */
import type { Approval, Frame } from "@/api";
import { drop, put } from "@/sync/lists";

export function applyToApprovals(approvals: Approval[], frame: Frame): Approval[] {
  switch (frame.type) {
    case "approval.created":
      return put(approvals, frame.data);
    case "approval.resolved":
      return drop(approvals, frame.data.id);
    default:
      return approvals;
  }
}
