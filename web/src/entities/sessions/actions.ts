/** The requests that change one's sessions. */
import { api, ok, type NewSession, type Placement, type Session, type SessionChange } from "@/api";
import { write } from "@/sync/live";

const at = (session_id: string) => ({ path: { session_id } });
const update = (request: Promise<Session>) =>
  write(request, (data) => ({ type: "session.updated", data }));

export function startSession(conversation_id: string, body: NewSession) {
  const params = { path: { conversation_id } };
  return update(ok(api.POST("/conversations/{conversation_id}/sessions", { params, body })));
}

export function changeSession(id: string, body: SessionChange) {
  return update(ok(api.PATCH("/sessions/{session_id}", { params: at(id), body })));
}

export function resumeSession(id: string, body: Placement) {
  return update(ok(api.POST("/sessions/{session_id}/resume", { params: at(id), body })));
}

export function forkSession(id: string, body: Placement) {
  return update(ok(api.POST("/sessions/{session_id}/fork", { params: at(id), body })));
}
