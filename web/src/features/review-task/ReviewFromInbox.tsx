/** The review buttons on a task's inbox item, with the way to its changes. */
import type { InboxItem } from "@/api";
import { useBranches } from "@/entities/branches/queries";
import { useTask } from "@/entities/tasks/queries";
import { BranchSummary } from "@/features/merge-branch/BranchSummary";
import { ViewChanges } from "@/features/merge-branch/TaskBranches";
import { ReviewButtons } from "./ReviewButtons";

export function ReviewFromInbox({ item }: { item: InboxItem }) {
  const taskId = item.task_id ?? item.conversation_id;
  const task = useTask(taskId);
  const branches = useBranches(taskId).shown;
  if (!task) return null;
  return (
    <>
      {!item.done && branches.map((branch) => <BranchSummary key={branch.id} branch={branch} />)}
      <ReviewButtons task={task} offered={!item.done} />
      {branches.map((branch) => (
        <ViewChanges key={branch.id} branch={branch} />
      ))}
    </>
  );
}
