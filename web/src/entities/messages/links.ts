/** A message's addresses. */
import { linkOptions, useLocation } from "@tanstack/react-router";
import type { Conversation, Message } from "@/api";
import { isInTask } from "@/entities/conversations/links";

/** Where a message is: in its conversation, thread or task, scrolled to and highlighted. */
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

/** The `seq` that the address points at in a conversation, if any. */
export function useLinkedSeq({ id, home_id }: Conversation): number | undefined {
  // From the location, which changes together with the entry under which a place is kept.
  return useLocation({
    select: ({ pathname, search }) =>
      pathname.includes(id) ? seqParam(id === home_id ? search.message : search.reply) : undefined,
  });
}

export function seqParam(value: unknown): number | undefined {
  return typeof value === "number" && Number.isInteger(value) && value > 0 ? value : undefined;
}
