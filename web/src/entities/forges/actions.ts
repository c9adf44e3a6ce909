/** The requests about a forge: an owner's choices, imports, and withheld texts. */
import { api, ok, type ForgeChange, type NewImport, type NewRelease } from "@/api";
import { cache } from "@/sync/cache";
import { write } from "@/sync/live";
import { FORGE, forgeQuery } from "./queries";

export async function changeForge(project_id: string, body: ForgeChange) {
  const { queryKey } = forgeQuery(project_id);
  const forge = await ok(api.PATCH(FORGE, { params: { path: { project_id } }, body }));
  await cache.cancelQueries({ queryKey });
  cache.setQueryData(queryKey, forge);
  return forge;
}

export function importTask(conversation_id: string, body: NewImport) {
  const params = { path: { conversation_id } };
  const request = api.POST("/conversations/{conversation_id}/imports", { params, body });
  return write(ok(request), ({ task }) => ({ type: "task.updated", data: task }));
}

export function releaseText(message_id: string, body: NewRelease) {
  const params = { path: { message_id } };
  const request = api.POST("/messages/{message_id}/release", { params, body });
  return write(ok(request), (data) => ({ type: "message.updated", data }));
}

export function readUnderSeal(message_id: string) {
  const params = { path: { message_id } };
  const request = api.POST("/messages/{message_id}/sealed-reading", { params, body: {} });
  return write(ok(request), (data) => ({ type: "task.updated", data }));
}
