/** Predicts what the server allows on a message, so that the app hides controls that would fail. */
import type { Member, Message } from "@/api";
import { isInTask } from "@/entities/conversations/links";
import { isWrittenBy } from "./authors";

export function canEdit(message: Message, meId: string): boolean {
  const { kind, deleted } = message;
  return isWrittenBy(message, meId) && kind === "text" && !deleted && !isTaskRecord(message);
}

/**
 * Whether a message is part of a task's record, announcements included. Those cannot be changed.
 */
export function isTaskRecord(message: Message): boolean {
  return isInTask(message) || message.entry !== null;
}

export function canDelete(author: Member | undefined, meId: string): boolean {
  return author?.id === meId || author?.owner_id === meId;
}

/** Whether a member wrote a message and has not deleted it. A notice has no author. */
export function isAuthored({ author_id, deleted }: Message): boolean {
  return author_id !== null && !deleted;
}
