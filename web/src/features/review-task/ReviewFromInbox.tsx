/** The review buttons on a task's inbox item. */
import type { InboxItem } from "@/api";
import { useTask } from "@/entities/tasks/queries";
import { ReviewButtons } from "./ReviewButtons";

export function ReviewFromInbox({ item }: { item: InboxItem }) {
  const task = useTask(item.message?.entry?.task_id ?? item.conversation_id);
  return task && <ReviewButtons task={task} offered={!item.done} />;
}
