/** Shows a cost as the estimate that it is. One with no price is never shown as zero. */
import type { Cost } from "@/api";
import { useText } from "./strings";
import { useCostText } from "./useCostText";

export function CostFigure({ cost }: { cost: Cost }) {
  const t = useText();
  return (
    <span
      title={t(cost.unpriced_tokens ? "unpricedHint" : "estimateHint")}
      className="whitespace-nowrap tabular-nums"
    >
      {useCostText()(cost)}
    </span>
  );
}
