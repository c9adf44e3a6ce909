/** The frame that all of Today's rows share: a mark, a title that links, and a line of facts. */
import { createLink } from "@tanstack/react-router";
import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import type { Task, Used } from "@/api";
import { usePlaceName } from "@/entities/tasks/names";
import { CostFigure } from "@/entities/usage/CostFigure";
import { useFormats } from "@/i18n/formats";
import { TONE_COLOURS, type Tone } from "@/ui/tones";

interface Props extends ComponentProps<"a"> {
  mark: ReactNode;
  heading: string;
  /** What comes before the place and the cost. */
  facts: ReactNode;
  homeId: string;
  task?: Task | null;
  used?: Used | null;
  /** What stands at the end of the title's line. */
  aside?: ReactNode;
}

function PlainRow({ mark, heading, facts, homeId, task, used, aside, children, ...link }: Props) {
  const placeName = usePlaceName();
  return (
    <li className="flex flex-col gap-2.5 px-3.5 py-3">
      <div className="flex items-start gap-3">
        {mark}
        <div className="min-w-0 grow wrap-anywhere">
          <a {...link} className="reach block font-medium hover:underline">
            <span className="line-clamp-2">{heading}</span>
          </a>
          <p className="flex flex-wrap items-center gap-x-2.5 text-xs text-faint">
            {facts}
            <span className="flex gap-x-2.5">
              {placeName(homeId, task)}
              {used && <CostFigure cost={used.cost} />}
            </span>
          </p>
        </div>
        <div className="flex shrink-0 items-center gap-1.5 empty:hidden">{aside}</div>
      </div>
      {/* On a phone, controls need the room under the mark too. */}
      <div className="flex flex-col gap-2 wrap-anywhere empty:hidden sm:ps-11">{children}</div>
    </li>
  );
}

export const TodayRow = createLink(PlainRow);

export function Mark({ icon: Icon, tone }: { icon: LucideIcon; tone: Tone }) {
  return (
    <span
      className={clsx(
        "mt-0.5 flex size-8 shrink-0 items-center justify-center rounded-lg",
        TONE_COLOURS[tone],
      )}
    >
      <Icon />
    </span>
  );
}

export function Time({ at }: { at: string }) {
  return <time dateTime={at}>{useFormats().recent(at)}</time>;
}
