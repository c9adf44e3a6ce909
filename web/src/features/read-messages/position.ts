/** A reader's place in a conversation, kept for Back and reload. */
import { useState } from "react";
import type { Conversation } from "@/api";
import { useSought } from "@/entities/messages/links";
import { keep, recall } from "@/sync/storage";
import { usePlaceKey } from "@/ui/useViewState";

/** A message and its distance from the top of the view, or following the newest. */
export type Place = { seq: number; offset: number } | "end";

// Shows a little of what came before the first unread message, or the one that is sought.
const LEAD_IN = 72;

/** A key that changes whenever a link points into a conversation that is already open. */
export function useOpening(conversation: Conversation): string {
  const key = usePlaceKey(conversation.id);
  const sought = useSought(conversation);
  const [opening, setOpening] = useState(key);
  if (sought && opening !== key) setOpening(key);
  return opening;
}

export function keepPlace(key: string, place: Place): void {
  keep(sessionStorage, key, place === "end" ? undefined : place);
}

export function openingPlace(key: string, conversation: Conversation, sought?: number): Place {
  const kept = recall(sessionStorage, key) as Place | undefined;
  if (kept && kept !== "end" && kept.seq <= conversation.last_seq) return kept;
  const seq = sought && sought <= conversation.last_seq ? sought : firstUnread(conversation);
  return seq ? { seq, offset: LEAD_IN } : "end";
}

export function firstUnread({ unread, read_seq }: Conversation): number | undefined {
  return unread > 0 ? read_seq + 1 : undefined;
}
