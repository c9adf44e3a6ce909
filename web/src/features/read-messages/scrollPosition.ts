/** Saves and restores the scroll position in a conversation, for Back and reload. */
import { useState } from "react";
import type { Conversation } from "@/api";
import { useLinkedSeq } from "@/entities/messages/links";
import { readStored, writeStored } from "@/sync/storage";
import { useViewKey } from "@/ui/useViewState";

/** A message and its distance from the top of the view, or "end" to follow the newest. */
export type ScrollPosition = { seq: number; offset: number } | "end";

// Shows a little of what came before the first unread message, or the linked one.
const LEAD_IN = 72;

/**
 * Returns a React key for the message list. It changes, and so restarts the list, when a link
 * points into the conversation that is already open.
 */
export function useListKey(conversation: Conversation): string {
  const key = useViewKey(conversation.id);
  const linked = useLinkedSeq(conversation);
  const [listKey, setListKey] = useState(key);
  if (linked && listKey !== key) setListKey(key);
  return listKey;
}

export function saveScrollPosition(key: string, position: ScrollPosition): void {
  writeStored(sessionStorage, key, position === "end" ? undefined : position);
}

export function initialScrollPosition(
  key: string,
  conversation: Conversation,
  linked?: number,
): ScrollPosition {
  const kept = readStored(sessionStorage, key) as ScrollPosition | undefined;
  if (kept && kept !== "end" && kept.seq <= conversation.last_seq) return kept;
  const seq = linked && linked <= conversation.last_seq ? linked : firstUnread(conversation);
  return seq ? { seq, offset: LEAD_IN } : "end";
}

export function firstUnread({ unread, read_seq }: Conversation): number | undefined {
  return unread > 0 ? read_seq + 1 : undefined;
}
