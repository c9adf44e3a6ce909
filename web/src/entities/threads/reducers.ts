/** Applies the server's events to the list of threads that a person follows. */
import type { FollowedThread, FollowedThreads, Frame } from "@/api";
import { applyToConversation } from "@/entities/conversations/reducers";
import { applyToMessage } from "@/entities/messages/reducers";
import { updateEach } from "@/sync/lists";

export function applyToThreads(list: FollowedThreads, frame: Frame, meId: string): FollowedThreads {
  const changed = updateEach(list.items, (old) => {
    const thread = applyToConversation(old.thread, frame, meId);
    const root = applyToMessage(old.root, frame);
    return thread === old.thread && root === old.root ? old : { thread, root };
  });
  if (changed === list.items) return list;
  const items = changed
    .filter(({ thread }) => thread.following)
    .sort((a, b) => latestReply(b) - latestReply(a));
  return { ...list, items, unread: list.unread + countUnread(items) - countUnread(list.items) };
}

/** Whether a frame may concern a followed thread that the list does not hold. */
export function outdatesThreads(frame: Frame, meId: string, list?: FollowedThreads): boolean {
  const lacks = (id: string) => !list?.items.some(({ thread }) => thread.id === id);
  const partial = list?.has_more ?? true;
  switch (frame.type) {
    case "message.created": {
      // A followed thread is listed from its first reply on.
      const { root_id, conversation_id, seq } = frame.data;
      return root_id !== null && lacks(conversation_id) && (seq === 1 || partial);
    }
    case "conversation.read":
      return partial && list?.unread !== countUnread(list?.items ?? []);
    case "conversation.member_added":
      return frame.data.member_id === meId && frame.data.conversation.kind === "thread";
    case "conversation.member_removed":
      return frame.data.member_id === meId && partial;
    default:
      return false;
  }
}

function latestReply({ thread }: FollowedThread): number {
  return Date.parse(thread.last_message_at ?? "");
}

function countUnread(items: FollowedThread[]): number {
  return items.filter(({ thread }) => thread.unread > 0).length;
}
