/** What settles a task's inbox entry without leaving the inbox. */
import { useState } from "react";
import type { InboxItem } from "@/api";
import { ReviewButtons } from "./Attention";
import { useTask } from "./queries";
import { FindingsDialog } from "./StatusDialogs";

export function ReviewFromInbox({ item }: { item: InboxItem }) {
  const task = useTask(item.message?.entry?.task_id ?? item.conversation_id);
  const [writing, setWriting] = useState(false);
  if (item.done || task?.status !== "in_review") return null;
  return (
    <>
      <ReviewButtons task={task} onFindings={() => setWriting(true)} />
      {writing && <FindingsDialog task={task} onClose={() => setWriting(false)} />}
    </>
  );
}
