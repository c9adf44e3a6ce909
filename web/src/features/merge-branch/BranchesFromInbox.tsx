/** A task's branches on its inbox item, for their owner to merge or discard. */
import type { InboxItem } from "@/api";
import { useBranches } from "@/entities/branches/queries";
import { useTask } from "@/entities/tasks/queries";
import { TaskBranches } from "./TaskBranches";

export function BranchesFromInbox({ item }: { item: InboxItem }) {
  const task = useTask(item.conversation_id);
  const branches = useBranches(item.conversation_id).shown;
  if (!task || item.done) return null;
  return (
    <div className="flex w-full flex-col gap-2">
      <TaskBranches task={task} branches={branches} writable />
    </div>
  );
}
