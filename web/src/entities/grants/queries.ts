/**
 * Loads grants, and which agents may read a conversation or a message. None of it is loaded for the
 * first screen.
 */
import { api, items, type Message } from "@/api";
import type { ConversationBasics } from "@/entities/conversations/links";
import { liveQuery } from "@/sync/live";
import { applyToGrants, changesAgentAccess } from "./reducers";

export function grantsQuery(conversation_id: string) {
  const params = { path: { conversation_id } };
  return liveQuery({
    queryKey: ["grants", conversation_id],
    load: () => items(api.GET("/conversations/{conversation_id}/collaborators", { params })),
    apply: applyToGrants,
    outdatedBy: ({ type }) => type === "grant.created",
    transient: true,
  });
}

export function eligibilityQuery({ id, home_id }: ConversationBasics) {
  const params = { path: { conversation_id: id } };
  return liveQuery({
    queryKey: ["eligibility", id],
    load: () => items(api.GET("/conversations/{conversation_id}/eligibility", { params })),
    outdatedBy: (frame) => changesAgentAccess(frame, home_id),
    transient: true,
  });
}

export function messageEligibilityQuery({ id, edited_at }: Message) {
  const params = { path: { message_id: id } };
  return liveQuery({
    queryKey: ["message-eligibility", id, edited_at],
    load: () => items(api.GET("/messages/{message_id}/eligibility", { params })),
    transient: true,
  });
}
