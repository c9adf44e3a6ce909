/** Applies the server's events to cached runs. */
import type { Frame, Run, RunState } from "@/api";
import { removeById, upsert } from "@/sync/lists";

const ENDED: RunState[] = ["completed", "failed", "cancelled", "expired"];

export function isLive(run: Run): boolean {
  return !ENDED.includes(run.state);
}

export function applyToLiveRuns(runs: Run[], frame: Frame): Run[] {
  if (frame.type !== "run.created" && frame.type !== "run.updated") return runs;
  return isLive(frame.data) ? upsert(runs, frame.data) : removeById(runs, frame.data.id);
}

export function applyToRun(run: Run, frame: Frame): Run {
  return frame.type === "run.updated" && frame.data.id === run.id ? frame.data : run;
}

export function applyToRunText(text: string, frame: Frame, runId: string): string {
  return frame.type === "run.text" && frame.data.run_id === runId ? frame.data.text : text;
}
