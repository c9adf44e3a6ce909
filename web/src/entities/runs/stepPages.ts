/** Divides a transcript into pages, of which a long one shows only a few. */
import type { Frame, Step } from "@/api";
import { isReconnection } from "@/sync/live";

export const STEPS_PER_PAGE = 40;

export interface StepPage {
  items: Step[];
  has_more: boolean;
  offset: number;
  total: number;
}

/** Pages in a row that are not shown, and how many steps they hold. */
export interface Gap {
  pages: number[];
  count: number;
}

export function pageOfStep(offset: number): number {
  return Math.max(Math.floor(offset / STEPS_PER_PAGE), 0);
}

export function rangeOfPage(index: number) {
  return { offset: index * STEPS_PER_PAGE, limit: STEPS_PER_PAGE };
}

/**
 * Whether a frame requires loading a page again. The first says how long the transcript is. The
 * others change only at the end, or where a step is still running or is sent again.
 */
export function outdatesPage(frame: Frame, runId: string, page?: StepPage): boolean {
  if (!outdatesTranscript(frame, runId)) return false;
  if (!page || page.offset === 0 || isReconnection(frame)) return true;
  if (page.items.length < STEPS_PER_PAGE) return true;
  return frame.type === "run.transcript"
    ? page.items.some(({ key }) => key === frame.data.changed_key)
    : page.items.some(({ state }) => state === "running");
}

/** Whether a frame says that a run's transcript, its subagents or its token use has changed. */
export function outdatesTranscript(frame: Frame, runId: string): boolean {
  return (
    isReconnection(frame) ||
    (frame.type === "run.transcript" && frame.data.run_id === runId) ||
    (frame.type === "run.updated" && frame.data.id === runId)
  );
}

/** Puts the steps of the loaded pages in order, with a gap for the pages between them. */
export function withGaps(pages: (Step[] | undefined)[], total: number): (Step | Gap)[] {
  const rows: (Step | Gap)[] = [];
  for (const [index, steps] of pages.entries()) {
    const last = rows.at(-1);
    const count = Math.min(total - index * STEPS_PER_PAGE, STEPS_PER_PAGE);
    if (steps) rows.push(...steps);
    else if (last && isGap(last)) {
      last.pages.push(index);
      last.count += count;
    } else rows.push({ pages: [index], count });
  }
  return rows;
}

export function isGap(row: Step | Gap): row is Gap {
  return "pages" in row;
}
