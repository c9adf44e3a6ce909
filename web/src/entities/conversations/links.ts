/** Types that identify a conversation, and its URL. */
import { linkOptions } from "@tanstack/react-router";
import type { Conversation } from "@/api";

export interface ConversationRef {
  home_id: string;
  conversation_id: string;
  /** A thread's root message. It is null for a task's discussion, which tells the two apart. */
  root_id?: string | null;
}

export function isInTask({ home_id, conversation_id, root_id }: ConversationRef): boolean {
  return root_id === null && conversation_id !== home_id;
}

/** Returns the URL of a channel, DM, thread or task. */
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

/** The fields of a conversation that are needed to write in it. */
export type ConversationBasics = Pick<Conversation, "id" | "kind" | "home_id">;
