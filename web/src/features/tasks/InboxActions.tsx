/** What settles a task's inbox entry without leaving the inbox. */
import type { InboxItem } from "@/api";
import { ReviewButtons } from "./Attention";
import { useTask } from "./queries";

export function ReviewFromInbox({ item }: { item: InboxItem }) {
  const task = useTask(item.message?.entry?.task_id ?? item.conversation_id);
  return !item.done && task?.status === "in_review" && <ReviewButtons task={task} />;
}
