/**
 * Loads a run's subagents. Asking the engine starts a process, so that has a query of its own,
 * which events do not trigger.
 */
import { queryOptions } from "@tanstack/react-query";
import { api, items, ok, type SubagentTree } from "@/api";
import { outdatesPage, outdatesTranscript, rangeOfPage } from "@/entities/runs/stepPages";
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

/** The pages of a subagent's steps. Each also has the subagent's state and result. */
export function stepsOfSubagent(run_id: string, subagent_id: string) {
  async function load(query: { offset?: number; at?: string; limit: number }) {
    const params = { path: { run_id, subagent_id }, query };
    const { steps, ...page } = await ok(api.GET(`${TREE}/{subagent_id}`, { params }));
    return { ...page, items: steps };
  }
  return {
    id: subagent_id,
    pageQuery: (index: number) => ({
      ...liveQuery({
        queryKey: ["subagent", run_id, subagent_id, index],
        load: () => load(rangeOfPage(index)),
        // This run does not change one from elsewhere in the session, which the engine may have.
        outdatedBy: (frame, page) =>
          page?.subagent.in_run !== false && outdatesPage(frame, run_id, page),
        transient: index === 0,
      }),
      // Another run can, and that is not heard of here. So an older page loads again when shown.
      ...(index > 0 && { staleTime: 5000 }),
    }),
    offsetOf: async (at: string) => (await load({ at, limit: 1 })).offset,
  };
}
