/**
 * Applies the server's events to messages.
 *
 * History is cached in pages with fixed ranges of `seq`. A message has exactly one page, whatever
 * the order in which loads and frames arrive, so paging can cause neither a gap nor a repeat.
 */
import type { Frame, Message, ReactionChange, ThreadSummary } from "@/api";
import { updateEach } from "@/sync/lists";

export const PAGE_SIZE = 40;

export interface PageRef {
  conversationId: string;
  index: number;
}

export function pageOf(seq: number): number {
  return Math.floor(Math.max(seq - 1, 0) / PAGE_SIZE);
}

export function applyToPage(messages: Message[], frame: Frame, page: PageRef): Message[] {
  if (frame.type === "message.created" && belongs(frame.data, page)) {
    if (messages.some(({ id }) => id === frame.data.id)) return messages;
    return [...messages, frame.data].sort((a, b) => a.seq - b.seq);
  }
  return updateEach(messages, (message) => applyToMessage(message, frame));
}

/** Applies a frame to search results. Edits show, and a deleted message is removed. */
export function applyToMatches(messages: Message[], frame: Frame): Message[] {
  const changed = updateEach(messages, (message) => applyToMessage(message, frame));
  return changed === messages ? messages : changed.filter(({ deleted }) => !deleted);
}

export function applyToMessage(message: Message, frame: Frame): Message {
  if (frame.type === "message.updated" && frame.data.id === message.id) {
    return message.thread ? withThread(frame.data, message.thread) : frame.data;
  }
  if (frame.type === "reaction.added" || frame.type === "reaction.removed") {
    if (frame.data.message_id !== message.id || message.deleted) return message;
    return withReaction(message, frame.data, frame.type === "reaction.added");
  }
  if (frame.type === "conversation.created" && frame.data.root_id === message.id) {
    return withThread(message, { id: frame.data.id, reply_count: 0, last_reply_at: null });
  }
  if (frame.type === "message.created" && frame.data.root_id === message.id) {
    const { conversation_id: id, seq, created_at } = frame.data;
    return withThread(message, { id, reply_count: seq, last_reply_at: created_at });
  }
  return message;
}

function belongs(message: Message, page: PageRef): boolean {
  return message.conversation_id === page.conversationId && pageOf(message.seq) === page.index;
}

function withThread(root: Message, thread: ThreadSummary): Message {
  return root.thread && root.thread.reply_count >= thread.reply_count ? root : { ...root, thread };
}

function withReaction(
  message: Message,
  { emoji, member_id }: ReactionChange,
  on: boolean,
): Message {
  const index = message.reactions.findIndex((reaction) => reaction.emoji === emoji);
  const ids = message.reactions[index]?.member_ids ?? [];
  if (ids.includes(member_id) === on) return message;
  const member_ids = on ? [...ids, member_id] : ids.filter((id) => id !== member_id);
  const reactions =
    index < 0
      ? [...message.reactions, { emoji, member_ids }]
      : message.reactions.with(index, { emoji, member_ids });
  return { ...message, reactions: reactions.filter((reaction) => reaction.member_ids.length > 0) };
}
