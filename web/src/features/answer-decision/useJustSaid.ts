/** Finds the messages from or to an agent that a conversation's last message may follow up. */
import { useQuery } from "@tanstack/react-query";
import type { Message } from "@/api";
import { pageQuery } from "@/entities/messages/queries";
import { pageOf } from "@/entities/messages/reducers";

// As far back as the server looks, with room for notices.
const NEAR = 5;

export function useJustSaid(message: Message): Message[] {
  const around = [...useLoaded(message, -NEAR), ...useLoaded(message, 1)];
  const spoken = around.filter(({ kind, deleted }) => kind !== "system" && !deleted);
  if (spoken.some(({ seq }) => seq > message.seq)) return [];
  return spoken.filter(({ seq, author_id, run_id, verdicts, entry }) => {
    const wokeOne = author_id === message.author_id && verdicts.length > 0;
    const isNear = (run_id !== null || wokeOne) && seq >= message.seq - NEAR;
    return isNear && entry?.announcement !== "decision_request";
  });
}

/** The page that has a message this far from the given one, if the timeline has loaded it. */
function useLoaded({ conversation_id, seq }: Message, distance: number): Message[] {
  const page = { conversationId: conversation_id, index: pageOf(Math.max(seq + distance, 1)) };
  return useQuery({ ...pageQuery(page), enabled: false }).data ?? [];
}
