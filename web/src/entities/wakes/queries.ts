/** Loads whom a draft would wake, whom a message did wake, and the state of a chain. */
import { api, ok, type Draft, type Frame, type Message } from "@/api";
import type { ConversationBasics } from "@/entities/conversations/links";
import { changesMembership } from "@/entities/conversations/reducers";
import { changesAgentAccess } from "@/entities/grants/reducers";
import { isReconnection, liveQuery } from "@/sync/live";
import { applyToChain } from "./reducers";

export function loadPreview(conversation_id: string, body: Draft) {
  const params = { path: { conversation_id } };
  return ok(api.POST("/conversations/{conversation_id}/preview", { params, body }));
}

export function previewQuery({ id, home_id }: ConversationBasics, draft: Draft) {
  const quotesHere = (frame: Frame) =>
    frame.type === "message.created" &&
    frame.data.conversation_id === id &&
    frame.data.quoted.length > 0;
  return liveQuery({
    queryKey: ["preview", id, draft],
    load: () => loadPreview(id, draft),
    outdatedBy: (frame) =>
      changesAgentAccess(frame, home_id) ||
      frame.type === "machine.presence" ||
      (changesMembership(frame) && frame.data.conversation.id === id) ||
      quotesHere(frame),
    transient: true,
  });
}

export function deliveryQuery({ id, conversation_id, home_id }: Message) {
  return liveQuery({
    queryKey: ["delivery", id],
    load: () =>
      ok(api.GET("/messages/{message_id}/delivery", { params: { path: { message_id: id } } })),
    outdatedBy(frame) {
      switch (frame.type) {
        case "message.updated":
          return frame.data.id === id;
        case "run.created":
        case "run.updated":
          return frame.data.conversation_id === conversation_id;
        default:
          return isReconnection(frame) || changesAgentAccess(frame, home_id);
      }
    },
    transient: true,
  });
}

export function chainQuery(run_id: string) {
  return liveQuery({
    queryKey: ["chain", run_id],
    load: () => ok(api.GET("/runs/{run_id}/chain", { params: { path: { run_id } } })),
    apply: applyToChain,
  });
}
