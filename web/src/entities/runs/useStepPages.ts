/**
 * Loads the pages of a transcript that are shown: its start, its end and all that is added, the one
 * that a link points to, and those that the reader asks for.
 */
import { skipToken, useQueries, useQuery, useSuspenseQuery } from "@tanstack/react-query";
import { useState } from "react";
import { flushSync } from "react-dom";
import type { Step } from "@/api";
import { preload } from "@/sync/cache";
import type { liveQuery } from "@/sync/live";
import { useViewState } from "@/ui/useViewState";
import { isGap, pageOfStep, STEPS_PER_PAGE, withGaps, type Gap, type StepPage } from "./stepPages";

/** An agent's steps in a run, or a subagent's. */
export interface StepSource<Page extends StepPage> {
  id: string;
  pageQuery(index: number): ReturnType<typeof liveQuery<Page>>;
  /** Finds how many steps come before the one with this key. */
  offsetOf(key: string): Promise<number>;
}

export interface StepPages {
  rows: (Step | Gap)[];
  steps: Step[];
  /** The key of the linked step, once every page that could move it has come. */
  linked?: string;
  linkFailure: Error | null;
  load(pages: number[]): Promise<unknown>;
  /** Shows loaded pages. The document has them when it returns. */
  show(pages: number[]): void;
}

export function useStepPages<Page extends StepPage>(source: StepSource<Page>, linkedKey?: string) {
  const first = useSuspenseQuery(source.pageQuery(0)).data;
  const count = first.has_more ? pageOfStep(first.total - 1) + 1 : 1;
  const [endFrom] = useState(() => pageOfStep(first.total - STEPS_PER_PAGE));
  const [asked = [], setAsked] = useViewState<number[]>(`steps.${source.id}`);

  const link = useQuery({
    queryKey: ["step-offset", source.id, linkedKey],
    queryFn: linkedKey ? () => source.offsetOf(linkedKey) : skipToken,
  });
  const linkedPage = link.data === undefined ? undefined : pageOfStep(link.data);
  if (linkedPage && !asked.includes(linkedPage)) setAsked([...asked, linkedPage]);

  const indexes = Array.from({ length: count }, (_, index) => index);
  const wanted = indexes.filter((index) => !index || index >= endFrom || asked.includes(index));
  const results = useQueries({ queries: wanted.map((index) => source.pageQuery(index)) });
  const pages = indexes.map((index) => {
    const result = results[wanted.indexOf(index)];
    return result?.isPending ? [] : result?.data?.items;
  });
  const rows = withGaps(pages, first.total);
  const isSettled = link.isSuccess && results.every(({ isPending }) => !isPending);

  const shown: StepPages = {
    rows,
    steps: rows.filter((row): row is Step => !isGap(row)),
    linked: isSettled ? linkedKey : undefined,
    linkFailure: link.error,
    load: (more) => Promise.all(more.map((index) => preload(source.pageQuery(index)))),
    show: (more) => flushSync(() => setAsked((before = []) => [...before, ...more])),
  };
  return { ...shown, first };
}
