/** Loads an owner's sessions with one agent. */
import { queryOptions } from "@tanstack/react-query";
import { api, ok, type Sessions } from "@/api";
import { cache } from "@/sync/cache";
import { liveQuery } from "@/sync/live";
import { loadPages } from "@/sync/pages";
import { applyToSessions, type SessionScope } from "./reducers";

const ROUTE = "/agents/{agent_id}/sessions";

/** Loads the sessions that the server knows of, without asking the machine. */
export function sessionsQuery(scope: SessionScope, pages = 1) {
  const path = { agent_id: scope.agentId };
  return liveQuery<Sessions>({
    queryKey: ["sessions", scope.agentId, scope.archived, pages],
    load: () =>
      loadPages<Sessions>(pages, (last) => {
        const query = { archived: scope.archived, terminal: false, before: last?.id };
        return ok(api.GET(ROUTE, { params: { path, query } }));
      }),
    apply: (page, frame) => applyToSessions(page, frame, scope),
    // A session's state and last result follow from its runs.
    outdatedBy: (frame) => frame.type === "run.updated" && frame.data.agent_id === scope.agentId,
  });
}

/**
 * Has the server import the sessions that were begun in a terminal. It returns the problem that
 * prevented that, if any.
 */
export function terminalQuery(agent_id: string) {
  return queryOptions({
    queryKey: ["terminal-sessions", agent_id],
    gcTime: 0,
    queryFn: async () => {
      const page = await ok(api.GET(ROUTE, { params: { path: { agent_id } } }));
      await cache.invalidateQueries({ queryKey: ["sessions", agent_id] });
      return page.terminal_problem;
    },
  });
}
