/** Loads runs and their transcripts. */
import { useSuspenseQuery } from "@tanstack/react-query";
import { api, ok, type Run } from "@/api";
import { preload } from "@/sync/cache";
import { useConnection } from "@/sync/connection";
import { liveQuery } from "@/sync/live";
import { applyToLiveRuns, applyToRun, applyToRunText } from "./reducers";
import { outdatesPage, rangeOfPage, type StepPage } from "./stepPages";
import type { StepSource } from "./useStepPages";

export const liveRunsQuery = liveQuery({
  queryKey: ["live-runs"],
  load: () => loadLiveRuns(),
  apply: applyToLiveRuns,
});

export function runQuery(run_id: string) {
  return liveQuery({
    queryKey: ["run", run_id],
    load: () => ok(api.GET("/runs/{run_id}", { params: { path: { run_id } } })),
    apply: applyToRun,
  });
}

export function stepsOfRun(run_id: string): StepSource<StepPage> {
  const load = (query: { offset?: number; at?: string; limit: number }) =>
    ok(api.GET("/runs/{run_id}/transcript", { params: { path: { run_id }, query } }));
  return {
    id: run_id,
    pageQuery: (index) =>
      liveQuery<StepPage>({
        queryKey: ["transcript", run_id, index],
        load: () => load(rangeOfPage(index)),
        outdatedBy: (frame, page) => outdatesPage(frame, run_id, page),
      }),
    offsetOf: async (at) => (await load({ at, limit: 1 })).offset,
  };
}

/**
 * Follows the text that an agent is writing now. The server does not store it, so it starts empty.
 */
export function runTextQuery(runId: string) {
  return liveQuery({
    queryKey: ["run-text", runId],
    load: () => Promise.resolve(""),
    apply: (text, frame) => applyToRunText(text, frame, runId),
  });
}

export async function preloadRun(runId: string): Promise<void> {
  await Promise.all([preload(runQuery(runId)), preload(stepsOfRun(runId).pageQuery(0))]);
}

/** The runs that have not ended, oldest first. */
export function useLiveRuns() {
  return useSuspenseQuery(liveRunsQuery).data;
}

/**
 * Whether the list of live runs is up to date. After a dropped connection it is not, until it has
 * loaded again.
 */
export function useRunsKnown(): boolean {
  const dropped = useConnection((connection) => connection.dropped);
  const { isFetching, isError } = useSuspenseQuery(liveRunsQuery);
  return !dropped && !isFetching && !isError;
}

async function loadLiveRuns(before?: string): Promise<Run[]> {
  const page = await ok(api.GET("/runs", { params: { query: { live: true, before } } }));
  const older = page.has_more ? await loadLiveRuns(page.items.at(-1)?.id) : [];
  return [...older, ...page.items.toReversed()];
}
