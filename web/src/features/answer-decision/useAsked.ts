/** Finds the decision requests in a conversation that wait for the signed-in person. */
import { useQuery } from "@tanstack/react-query";
import type { Message } from "@/api";
import { inboxQuery } from "@/entities/inbox/queries";
import { useMe } from "@/entities/members/queries";

export function useAsked(conversationId: string): Message[] {
  const { data } = useQuery({
    ...inboxQuery(useMe().id),
    select: ({ items }) =>
      items.flatMap(({ message }) =>
        message?.conversation_id === conversationId &&
        message.entry?.announcement === "decision_request"
          ? message
          : [],
      ),
  });
  return data ?? [];
}
