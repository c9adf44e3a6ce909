/**
 * Loads a run's subagents. Asking the engine starts a process, so that has a query of its own,
 * which events do not trigger.
 */
import { queryOptions } from "@tanstack/react-query";
import { api, items, ok, type SubagentTree } from "@/api";
import { outdatesTranscript } from "@/entities/runs/queries";
import { cache } from "@/sync/cache";
import { liveQuery } from "@/sync/live";

const TREE = "/runs/{run_id}/subagents";

/** Loads the subagents that the server knows of so far. */
export function subagentsQuery(run_id: string) {
  const params = { path: { run_id }, query: { history: false } };
  return liveQuery({
    queryKey: ["subagents", run_id],
    load: () => items(api.GET(TREE, { params })),
    outdatedBy: (frame) => outdatesTranscript(frame, run_id),
  });
}

/**
 * Asks the engine for one page of its subagent history. Each fetch gets the next page, and starts
 * over after the last.
 */
export function engineHistoryQuery(run_id: string) {
  const queryKey = ["subagent-reading", run_id];
  return queryOptions({
    queryKey,
    gcTime: 0,
    retry: false,
    queryFn: async () => {
      const cursor = cache.getQueryData<SubagentTree>(queryKey)?.cursor ?? undefined;
      const page = await ok(api.GET(TREE, { params: { path: { run_id }, query: { cursor } } }));
      const known = subagentsQuery(run_id).queryKey;
      cache.setQueryData(known, page.items);
      // A live run may have reported more while this page was on its way.
      void cache.invalidateQueries({ queryKey: known });
      return page;
    },
  });
}

export function subagentQuery(run_id: string, subagent_id: string) {
  const params = { path: { run_id, subagent_id } };
  return liveQuery({
    queryKey: ["subagent", run_id, subagent_id],
    load: () => ok(api.GET("/runs/{run_id}/subagents/{subagent_id}", { params })),
    // One from elsewhere in the session is read from the engine, and this run does not change it.
    outdatedBy: (frame, page) =>
      page?.subagent.in_run !== false && outdatesTranscript(frame, run_id),
    transient: true,
  });
}
