/** The requests that release a held wake, or continue a paused chain. */
import { api, ok } from "@/api";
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
