/** Loads conversations, and who is in them. */
import { useSuspenseQuery } from "@tanstack/react-query";
import { api, items, ok } from "@/api";
import { useMe } from "@/entities/members/queries";
import { liveQuery } from "@/sync/live";
import { applyToConversation, applyToConversations, applyToMemberIds } from "./reducers";

export function conversationsQuery(meId: string) {
  return liveQuery({
    queryKey: ["conversations", meId],
    load: () => items(api.GET("/conversations")),
    apply: (conversations, frame) => applyToConversations(conversations, frame, meId),
  });
}

export function conversationQuery(conversation_id: string, meId: string) {
  return liveQuery({
    queryKey: ["thread", conversation_id, meId],
    load: () =>
      ok(api.GET("/conversations/{conversation_id}", { params: { path: { conversation_id } } })),
    apply: (thread, frame) => applyToConversation(thread, frame, meId),
  });
}

export function memberIdsQuery(conversation_id: string) {
  const params = { path: { conversation_id } };
  return liveQuery({
    queryKey: ["member-ids", conversation_id],
    load: async () => {
      const members = await items(api.GET("/conversations/{conversation_id}/members", { params }));
      return members.map(({ id }) => id);
    },
    apply: (ids, frame) => applyToMemberIds(ids, frame, conversation_id),
  });
}

/** Every channel and DM that the person can read. */
export function useConversations() {
  return useSuspenseQuery(conversationsQuery(useMe().id)).data;
}
