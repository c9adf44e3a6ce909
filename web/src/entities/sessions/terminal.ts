/** Loads the sessions that an owner runs in a terminal. Each load asks the project's machine. */
import { infiniteQueryOptions, queryOptions } from "@tanstack/react-query";
import { api, ok, type Engine } from "@/api";

const ROUTE = "/projects/{project_id}/terminal-sessions";
// No event tells of a change at the terminal, so what is shown again is loaded again.
const FRESH = { staleTime: 0 };

export interface TerminalAddress {
  projectId: string;
  engine: Engine;
  key: string;
  subagent?: string;
}

export function terminalSessionsQuery(project_id: string) {
  return queryOptions({
    ...FRESH,
    queryKey: ["terminal", project_id],
    queryFn: () => ok(api.GET(ROUTE, { params: { path: { project_id } } })),
  });
}

/** Loads a session's latest steps. Each further page has those before. */
export function terminalTranscriptQuery({ projectId, engine, key, subagent }: TerminalAddress) {
  const path = { project_id: projectId, engine, key };
  return infiniteQueryOptions({
    ...FRESH,
    queryKey: ["terminal", projectId, engine, key, subagent],
    initialPageParam: undefined as number | undefined,
    queryFn: ({ pageParam: before }) =>
      ok(api.GET(`${ROUTE}/{engine}/{key}`, { params: { path, query: { subagent, before } } })),
    getNextPageParam: ({ earlier }) => earlier || undefined,
  });
}
