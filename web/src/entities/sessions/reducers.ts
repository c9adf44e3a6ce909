/** Applies the server's events to an agent's sessions. */
import type { Frame, Session, Sessions } from "@/api";
import { removeById, updateEach, upsert } from "@/sync/lists";

export interface SessionScope {
  agentId: string;
  archived: boolean;
}

export function applyToSessions(page: Sessions, frame: Frame, scope: SessionScope): Sessions {
  if (frame.type !== "session.created" && frame.type !== "session.updated") return page;
  const session = frame.data;
  if (session.agent_id !== scope.agentId || session.origin === "job") return page;
  const others = updateEach(page.items, (other) =>
    replacesAsCurrent(session, other) ? { ...other, current: false } : other,
  );
  const items =
    session.archived === scope.archived ? upsert(others, session) : removeById(others, session.id);
  return items === page.items ? page : { ...page, items };
}

function replacesAsCurrent(session: Session, other: Session): boolean {
  return session.current && other.current && other.conversation_id === session.conversation_id;
}
