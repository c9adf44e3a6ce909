/** Applies the server's events to cached conversations, their read cursors and their members. */
import type { Conversation, ConversationInfo, Frame, MembershipEvent } from "@/api";
import { removeById, updateEach } from "@/sync/lists";

/** Applies a frame to the list of channels and DMs. */
export function applyToConversations(list: Conversation[], frame: Frame, meId: string) {
  const info = conversationIn(frame);
  if (info?.private && isRemovalOf(meId, frame)) return removeById(list, info.id);
  const isNew =
    info && ["channel", "dm"].includes(info.kind) && !list.some(({ id }) => id === info.id);
  const all = isNew ? [...list, newConversation(info, meId)] : list;
  return updateEach(all, (conversation) => applyToConversation(conversation, frame, meId));
}

export function applyToConversation(old: Conversation, frame: Frame, meId: string): Conversation {
  switch (frame.type) {
    case "conversation.updated":
      return frame.data.id === old.id ? advance(old, frame.data) : old;
    case "conversation.member_added":
    case "conversation.member_removed": {
      const { conversation, member_id } = frame.data;
      if (member_id !== meId) return old;
      return applyMembership(old, conversation, frame.type === "conversation.member_added");
    }
    case "conversation.read":
      if (frame.data.conversation_id !== old.id) return old;
      return advance(old, { read_seq: frame.data.seq });
    case "message.created": {
      const { conversation_id, seq, created_at, author_id, outsider } = frame.data;
      if (conversation_id !== old.id) return old;
      const read_seq = author_id === meId && !outsider ? seq : 0;
      return advance(old, { last_seq: seq, last_message_at: created_at, read_seq });
    }
    default:
      return old;
  }
}

export function applyToMemberIds(ids: string[], frame: Frame, conversationId: string): string[] {
  if (!changesMembership(frame)) return ids;
  const { conversation, member_id } = frame.data;
  if (conversation.id !== conversationId) return ids;
  const others = ids.filter((id) => id !== member_id);
  return frame.type === "conversation.member_added" ? [...others, member_id] : others;
}

export function changesMembership(frame: Frame): frame is MembershipEvent {
  return frame.type === "conversation.member_added" || frame.type === "conversation.member_removed";
}

/**
 * Whether a frame adds the reader to a private channel. Its earlier events never reached them, so
 * the cache must load again.
 */
export function revealsHistory(frame: Frame, meId: string): boolean {
  if (frame.type !== "conversation.member_added" || frame.data.member_id !== meId) return false;
  return frame.data.conversation.private && frame.data.conversation.kind === "channel";
}

/**
 * Applies the reader's joining or leaving. Being a member of a thread means following it, and
 * leaving its channel ends that too.
 */
function applyMembership(old: Conversation, of: ConversationInfo, added: boolean): Conversation {
  if (of.id !== old.home_id) return of.id === old.id ? advance(old, { following: added }) : old;
  const read_seq = added && of.id === old.id ? of.last_seq : 0;
  return advance(old, { joined: added, following: added && old.following, read_seq });
}

/**
 * Merges a change into a conversation. Neither cursor moves back, so a repeated frame is harmless.
 */
function advance(old: Conversation, change: Partial<Conversation>): Conversation {
  const next = { ...old, ...change };
  const { last_seq, last_message_at } = next.last_seq > old.last_seq ? next : old;
  const read_seq = Math.max(old.read_seq, next.read_seq);
  const unread = next.joined || next.following ? Math.max(last_seq - read_seq, 0) : 0;
  return { ...next, last_seq, last_message_at, read_seq, unread };
}

function newConversation(info: ConversationInfo, meId: string): Conversation {
  const joined = info.member_ids.includes(meId);
  return { ...info, joined, following: false, read_seq: 0, unread: 0 };
}

function conversationIn(frame: Frame): ConversationInfo | undefined {
  switch (frame.type) {
    case "conversation.created":
      return frame.data;
    case "conversation.member_added":
    case "conversation.member_removed":
      return frame.data.conversation;
    default:
      return undefined;
  }
}

function isRemovalOf(memberId: string, frame: Frame): boolean {
  return frame.type === "conversation.member_removed" && frame.data.member_id === memberId;
}
