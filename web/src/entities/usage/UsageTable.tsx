/** A table of token use and its cost, by day, model, agent, person or task. */
import type { ReactNode } from "react";
import type { Cost, Tokens } from "@/api";
import { useFormats } from "@/i18n/formats";
import { Badge } from "@/ui/badges";
import { CostFigure } from "./CostFigure";
import { useText } from "./strings";
import { totalOf } from "./sums";

const PARTS = ["input", "cached", "output"] as const;

interface Props {
  heading: string;
  rows: { key: string; name: ReactNode; tokens: Tokens; cost: Cost }[];
}

export function UsageTable({ heading, rows }: Props) {
  const t = useText();
  const formats = useFormats();
  return (
    <div className="rounded-xl border">
      <table className="w-full text-end text-sm tabular-nums [&_:is(td,th)]:px-3.5 [&_:is(td,th)]:py-2">
        <thead className="text-xs whitespace-nowrap text-faint [&_th]:font-medium">
          <tr>
            <th className="w-full text-start">{heading}</th>
            {PARTS.map((part) => (
              <th key={part} className="text-end max-sm:hidden">
                {t(part)}
              </th>
            ))}
            <th className="text-end">{t("total")}</th>
            <th className="text-end">{t("cost")}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ key, name, tokens, cost }) => (
            <tr key={key} className="border-t">
              <th scope="row" className="text-start font-normal wrap-anywhere">
                {name} {tokens.partial && <Badge tone="warn">{t("partial")}</Badge>}
              </th>
              {PARTS.map((part) => (
                <td key={part} className="text-faint max-sm:hidden">
                  {formats.number(tokens[part])}
                </td>
              ))}
              <td>{formats.number(totalOf(tokens))}</td>
              <td className="font-medium">
                <CostFigure cost={cost} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
