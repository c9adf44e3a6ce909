/** Small indicators: a badge, a count, and a status dot with its word. */
import clsx from "clsx";
import type { ReactNode } from "react";
import { TONE_COLOURS, type Tone } from "./tones";

const DOTS: Record<Tone, string> = {
  neutral: "border-[1.5px] border-faint",
  accent: "animate-pulse bg-accent",
  good: "bg-good",
  warn: "bg-warn",
  bad: "bg-bad",
};

export function Badge({ tone = "neutral", children }: { tone?: Tone; children: ReactNode }) {
  return (
    <span className={clsx("shrink-0 rounded-sm px-1.5 text-xs font-medium", TONE_COLOURS[tone])}>
      {children}
    </span>
  );
}

export function Count({ count, label }: { count: number; label: string }) {
  return (
    <span className="min-w-5 shrink-0 rounded-full bg-solid px-1.5 text-center text-xs font-semibold text-on-solid tabular-nums">
      <span aria-hidden>{count > 99 ? "99+" : count}</span>
      <span className="sr-only">{label}</span>
    </span>
  );
}

export function Status({ tone, children }: { tone: Tone; children: ReactNode }) {
  return (
    <span className="inline-flex shrink-0 items-center gap-1.5 text-xs font-normal text-faint">
      <span className={clsx("size-1.75 rounded-full", DOTS[tone])} />
      {children}
    </span>
  );
}
