/** The requests that bring a wake about: ahead of a message, by hand, or as an answer. */
import { api, ok, type Draft } from "@/api";
import { write } from "@/sync/live";

export function runByHand(message_id: string, agent_id: string) {
  const params = { path: { message_id } };
  const request = api.POST("/messages/{message_id}/wakes", { params, body: { agent_id } });
  return write(ok(request), (data) => ({ type: "run.created", data }));
}

export function continueChain(run_id: string) {
  const params = { path: { run_id } };
  const request = api.POST("/runs/{run_id}/chain/continue", { params, body: {} });
  return write(ok(request), (data) => ({ type: "chain.updated", data }));
}

export function sendAsAnswer(message_id: string, request_id: string) {
  const params = { path: { message_id } };
  const request = api.POST("/messages/{message_id}/answer", { params, body: { request_id } });
  return write(ok(request), (data) => ({ type: "message.updated", data }));
}

export function noteTyping(conversation_id: string, body: Draft) {
  const params = { path: { conversation_id } };
  return ok(api.POST("/conversations/{conversation_id}/typing", { params, body }));
}
