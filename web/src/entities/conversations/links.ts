/** Where a conversation lies, and its URL. */
import { linkOptions } from "@tanstack/react-router";
import type { Conversation } from "@/api";

export interface ConversationRef {
  home_id: string;
  conversation_id: string;
  /** Null tells a task's discussion from a thread. */
  root_id?: string | null;
}

export function isInTask({ home_id, conversation_id, root_id }: ConversationRef): boolean {
  return root_id === null && conversation_id !== home_id;
}

/** The address of the channel, DM, thread or task in which something happened. */
export function linkToConversation(place: ConversationRef) {
  const { home_id, conversation_id } = place;
  if (isInTask(place))
    return linkOptions({ to: "/t/$taskId", params: { taskId: conversation_id } });
  return home_id === conversation_id
    ? linkOptions({ to: "/c/$conversationId", params: { conversationId: home_id } })
    : linkOptions({
        to: "/c/$conversationId/thread/$threadId",
        params: { conversationId: home_id, threadId: conversation_id },
      });
}

/** As much of a conversation as it takes to write there. */
export type ConversationBasics = Pick<Conversation, "id" | "kind" | "home_id">;
