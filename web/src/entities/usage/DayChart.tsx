/** A bar chart of token use by day. The table below it holds the same figures. */
import clsx from "clsx";
import { useState } from "react";
import { useFormats } from "@/i18n/formats";
import { useText } from "./strings";
import { totalOf, type Day } from "./sums";

export function DayChart({ days }: { days: Day[] }) {
  const t = useText();
  const formats = useFormats();
  const [pointed, setPointed] = useState<Day>();
  const peak = days.reduce((most, each) =>
    totalOf(each.tokens) >= totalOf(most.tokens) ? each : most,
  );
  const top = totalOf(peak.tokens) || 1;
  const describe = ({ day, tokens }: Day) =>
    `${formats.date(day)} · ${t(tokens.partial ? "partialTokens" : "tokens", { total: formats.number(totalOf(tokens)) })}`;
  return (
    <figure className="flex flex-col gap-2 rounded-xl border p-4 text-xs text-faint">
      <figcaption className="tabular-nums">
        {pointed ? describe(pointed) : t("peak", { day: describe(peak) })}
      </figcaption>
      <div
        role="img"
        aria-label={t("chart", { count: days.length })}
        onPointerLeave={({ pointerType }) => pointerType === "mouse" && setPointed(undefined)}
        className="flex h-36 border-b border-b-line-strong"
      >
        {days.map((each) => (
          <div
            key={each.day}
            onPointerEnter={() => setPointed(each)}
            className="flex min-w-0 flex-1 items-end justify-center rounded-t-sm hover:bg-hover"
          >
            <div
              style={{ height: `${(100 * totalOf(each.tokens)) / top}%` }}
              className={clsx(
                "w-3/4 max-w-10 rounded-t-sm",
                totalOf(each.tokens) > 0 && "min-h-0.5",
                each.tokens.partial
                  ? "border border-dashed border-accent bg-accent-wash"
                  : "bg-solid",
              )}
            />
          </div>
        ))}
      </div>
      <div aria-hidden className="flex justify-between">
        {[days[0], days.at(-1)].map(
          (each) => each && <span key={each.day}>{formats.date(each.day)}</span>,
        )}
      </div>
    </figure>
  );
}
