/** The card of an overdue approval under its notice, for those who can still answer it. */
import { useApprovals } from "@/entities/approvals/queries";
import ApprovalCard from "./ApprovalCard";

export default function OverdueApproval({ noticeId }: { noticeId: string }) {
  const approval = useApprovals().find(({ notice_id }) => notice_id === noticeId);
  if (!approval) return null;
  return (
    <div className="w-xl max-w-full text-base text-ink">
      <ApprovalCard approval={approval} />
    </div>
  );
}
