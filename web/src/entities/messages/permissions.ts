/** What the server would allow on a message, so that no control is offered in vain. */
import type { Member, Message } from "@/api";
import { isInTask } from "@/entities/conversations/links";

export function canEdit(message: Message, meId: string): boolean {
  const { author_id, kind, deleted } = message;
  return author_id === meId && kind === "text" && !deleted && !isTaskRecord(message);
}

/** A task's record stays as it was written, its announcements too. */
export function isTaskRecord(message: Message): boolean {
  return isInTask(message) || message.entry !== null;
}

export function canDelete(author: Member | undefined, meId: string): boolean {
  return author?.id === meId || author?.owner_id === meId;
}

/** Whether it holds someone's words, which a notice and a deleted message do not. */
export function isAuthored({ author_id, deleted }: Message): boolean {
  return author_id !== null && !deleted;
}
