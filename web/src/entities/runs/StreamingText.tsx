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
  useLayoutEffect(() => (own.current ? keepEndInView(own.current) : undefined), []);
  return (
    <section ref={own} aria-label={t("writing")} aria-busy className="text-soft">
      <Markdown text={text} />
    </section>
  );
}

/** A reader who sees a text begin goes on seeing its end, until they scroll up. */
function keepEndInView(text: HTMLElement): (() => void) | undefined {
  const box = text.closest("[tabindex]");
  if (!box) return;
  const below = (edge: "top" | "bottom") =>
    text.getBoundingClientRect()[edge] - box.getBoundingClientRect().bottom;
  let following = below("top") < NEAR_THE_END_PX;
  let top = box.scrollTop;
  const onScroll = () => {
    following = below("bottom") < NEAR_THE_END_PX || (following && box.scrollTop >= top);
    top = box.scrollTop;
  };
  const growth = new ResizeObserver(() => {
    if (following && below("bottom") > 0) box.scrollBy(0, below("bottom") + NEAR_THE_END_PX / 2);
  });
  // A step that arrives above it moves its end too.
  for (const each of new Set([text, ...box.children])) growth.observe(each);
  box.addEventListener("scroll", onScroll);
  return () => {
    growth.disconnect();
    box.removeEventListener("scroll", onScroll);
  };
}
