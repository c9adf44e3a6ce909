/** Builds and reads the URLs that point at a message. */
import { linkOptions, useLocation } from "@tanstack/react-router";
import type { Conversation, Message } from "@/api";
import { isInTask } from "@/entities/conversations/links";

/**
 * Returns the URL that opens a message's conversation, thread or task, and highlights the message.
 */
export function linkToMessage(message: Message) {
  const { id, home_id, conversation_id, seq } = message;
  if (isInTask(message))
    return linkOptions({
      to: "/t/$taskId",
      params: { taskId: conversation_id },
      search: { entry: id },
    });
  return home_id === conversation_id
    ? linkOptions({
        to: "/c/$conversationId",
        params: { conversationId: home_id },
        search: { message: seq },
      })
    : linkOptions({
        to: "/c/$conversationId/thread/$threadId",
        params: { conversationId: home_id, threadId: conversation_id },
        search: { reply: seq },
      });
}

/** Returns the `seq` of the message that the URL points at in a conversation, if any. */
export function useLinkedSeq({ id, home_id }: Conversation): number | undefined {
  // Read from the location, which changes together with the key of the saved scroll position.
  return useLocation({
    select: ({ pathname, search }) =>
      pathname.includes(id) ? seqParam(id === home_id ? search.message : search.reply) : undefined,
  });
}

export function seqParam(value: unknown): number | undefined {
  return typeof value === "number" && Number.isInteger(value) && value > 0 ? value : undefined;
}
