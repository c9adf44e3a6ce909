/** Applies the server's events to the cached inbox. */
import type { Frame, Inbox } from "@/api";
import { changesMembership } from "@/entities/conversations/reducers";
import { applyToMessage } from "@/entities/messages/reducers";
import { removeById, updateEach } from "@/sync/lists";

/** Applies a frame to the list of waiting items, or with `done` to the list of finished ones. */
export function applyToInbox(inbox: Inbox, frame: Frame, done: boolean): Inbox {
  if (frame.type === "inbox.updated" && frame.data.done !== done) {
    const items = removeById(inbox.items, frame.data.id);
    if (items === inbox.items) return inbox;
    return { ...inbox, items, waiting: inbox.waiting + (done ? 1 : -1) };
  }
  const items = updateEach(inbox.items, (item) => {
    if (frame.type === "task.updated" && frame.data.id === item.task_id)
      return { ...item, task: frame.data };
    const message = item.message && applyToMessage(item.message, frame);
    return message === item.message ? item : { ...item, message };
  });
  return items === inbox.items ? inbox : { ...inbox, items };
}

/**
 * Whether a frame requires loading the inbox again. An item's event lacks its message, and leaving
 * a private channel hides items without any event for them.
 */
export function outdatesInbox(frame: Frame, meId: string): boolean {
  if (frame.type === "inbox.created" || frame.type === "inbox.updated") return true;
  if (!changesMembership(frame) || frame.data.member_id !== meId) return false;
  return frame.data.conversation.private && frame.data.conversation.kind === "channel";
}
