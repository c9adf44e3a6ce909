/**
 * A bar chart by day: of cost, or of tokens where nothing has a price. The table below it holds the
 * same figures.
 */
import clsx from "clsx";
import { useState } from "react";
import type { DayTotal } from "@/api";
import { useFormats } from "@/i18n/formats";
import { useText } from "./strings";
import { totalOf } from "./sums";
import { useCostText } from "./useCostText";

export function DayChart({ days }: { days: DayTotal[] }) {
  const t = useText();
  const formats = useFormats();
  const costText = useCostText();
  const [pointed, setPointed] = useState<DayTotal>();
  const inMoney = days.some(({ cost }) => cost.estimated_usd);
  const height = ({ cost, tokens }: DayTotal) =>
    inMoney ? (cost.estimated_usd ?? 0) : totalOf(tokens);
  const isShort = ({ cost, tokens }: DayTotal) =>
    tokens.partial || (inMoney && cost.unpriced_tokens > 0);
  const peak = days.reduce((most, each) => (height(each) >= height(most) ? each : most));
  const top = height(peak) || 1;
  const describe = ({ day, tokens, cost }: DayTotal) =>
    [
      formats.date(day),
      costText(cost),
      t(tokens.partial ? "partialTokens" : "tokens", { total: formats.number(totalOf(tokens)) }),
    ].join(" · ");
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
              style={{ height: `${(100 * height(each)) / top}%` }}
              className={clsx(
                "w-3/4 max-w-10 rounded-t-sm",
                totalOf(each.tokens) > 0 && !isShort(each) && "min-h-0.5",
                isShort(each)
                  ? "min-h-2 border border-dashed border-accent bg-accent-wash"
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
