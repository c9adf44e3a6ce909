/** How frames change the inbox, and the threads that a person follows. */
import type { Frame, Inbox } from "@/api";
import { changesMembership } from "@/entities/conversations/reducers";
import { applyToMessage } from "@/entities/messages/reducers";
import { removeById, updateEach } from "@/sync/lists";

/** A list of the entries that wait, or of those that are `done`. */
export function applyToInbox(inbox: Inbox, frame: Frame, done: boolean): Inbox {
  if (frame.type === "inbox.updated" && frame.data.done !== done) {
    const items = removeById(inbox.items, frame.data.id);
    if (items === inbox.items) return inbox;
    return { ...inbox, items, waiting: inbox.waiting + (done ? 1 : -1) };
  }
  const items = updateEach(inbox.items, (item) => {
    const message = item.message && applyToMessage(item.message, frame);
    return message === item.message ? item : { ...item, message };
  });
  return items === inbox.items ? inbox : { ...inbox, items };
}

/** An entry's event lacks its message, and leaving a private channel hides entries with none. */
export function outdatesInbox(frame: Frame, meId: string): boolean {
  if (frame.type === "inbox.created" || frame.type === "inbox.updated") return true;
  if (!changesMembership(frame) || frame.data.member_id !== meId) return false;
  return frame.data.conversation.private && frame.data.conversation.kind === "channel";
}
