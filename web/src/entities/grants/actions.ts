/**
 * Creates and ends grants. A grant lets one's agents read another person's messages in a
 * conversation, and lets that person wake them.
 */
import { api, ok, type Grant } from "@/api";
import { write } from "@/sync/live";

export function createGrant(conversation_id: string, member_id: string, expires_at: string | null) {
  const request = api.PUT("/conversations/{conversation_id}/collaborators/{member_id}", {
    params: { path: { conversation_id, member_id } },
    body: { expires_at },
  });
  return write(ok(request), (data) => ({ type: "grant.created", data }));
}

export function endGrant(old: Grant, meId: string) {
  const request = api.DELETE("/grants/{grant_id}", { params: { path: { grant_id: old.id } } });
  const end = { active: false, ended_at: new Date().toISOString(), ended_by_id: meId };
  return write(ok(request), () => ({ type: "grant.updated", data: { ...old, ...end } }));
}
