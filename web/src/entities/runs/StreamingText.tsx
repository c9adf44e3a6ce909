/** Shows the message that an agent is writing, under its transcript. */
import { useQuery } from "@tanstack/react-query";
import { useLayoutEffect, useRef } from "react";
import type { Run, Step } from "@/api";
import { Markdown } from "@/ui/markdown/Markdown";
import { runTextQuery } from "./queries";
import { isLive } from "./reducers";
import { useText } from "./strings";

const NEAR_THE_END_PX = 24;

/** Returns the text that is being written. It is empty once the transcript has that message. */
export function useStreamingText(run: Run, steps: Step[]): string {
  const text = (useQuery(runTextQuery(run.id)).data ?? "").trim();
  const last = steps.findLast(({ kind }) => kind === "message");
  return isLive(run) && !last?.output.includes(text.slice(-200)) ? text : "";
}

export function StreamingText({ text }: { text: string }) {
  const t = useText();
  const own = useRef<HTMLElement>(null);
  const height = useRef(0);
  // A reader who sees its end goes on seeing it.
  useLayoutEffect(() => {
    const box = own.current?.closest("[tabindex]");
    if (!own.current || !box) return;
    const now = own.current.getBoundingClientRect();
    const hidden = now.bottom - box.getBoundingClientRect().bottom;
    if (hidden > 0 && hidden - (now.height - height.current) < NEAR_THE_END_PX)
      box.scrollBy(0, hidden + NEAR_THE_END_PX / 2);
    height.current = now.height;
  }, [text]);
  return (
    <section ref={own} aria-label={t("writing")} aria-busy className="text-soft">
      <Markdown text={text} />
    </section>
  );
}
