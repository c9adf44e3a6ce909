/** Loads runs and their transcripts. */
import { useSuspenseQuery } from "@tanstack/react-query";
import { api, items, ok, type Frame, type Run } from "@/api";
import { preload } from "@/sync/cache";
import { useConnection } from "@/sync/connection";
import { isReconnection, liveQuery } from "@/sync/live";
import { applyToLiveRuns, applyToRun, applyToRunText } from "./reducers";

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

export function transcriptQuery(run_id: string) {
  return liveQuery({
    queryKey: ["transcript", run_id],
    load: () => items(api.GET("/runs/{run_id}/transcript", { params: { path: { run_id } } })),
    outdatedBy: (frame) => outdatesTranscript(frame, run_id),
  });
}

/**
 * Whether a frame requires loading a run's transcript again, and with it its subagents and token
 * use.
 */
export function outdatesTranscript(frame: Frame, runId: string): boolean {
  return (
    isReconnection(frame) ||
    (frame.type === "run.transcript" && frame.data.run_id === runId) ||
    (frame.type === "run.updated" && frame.data.id === runId)
  );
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
  await Promise.all([preload(runQuery(runId)), preload(transcriptQuery(runId))]);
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
