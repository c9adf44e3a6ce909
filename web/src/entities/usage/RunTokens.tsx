/** Shows the tokens that one run has used and their cost, to its agent's owner and whoever asked. */
import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { useFormats } from "@/i18n/formats";
import { CostFigure } from "./CostFigure";
import { usageQuery } from "./queries";
import { useText } from "./strings";
import { totalOf } from "./sums";

export function RunTokens({ runId }: { runId: string }) {
  const t = useText();
  const formats = useFormats();
  const usage = useQuery(usageQuery({ run_id: runId })).data;
  if (!usage || !(totalOf(usage.total) || usage.total.partial)) return null;
  const { total, cost } = usage;
  return (
    <>
      <Link to="/usage" title={total.partial ? t("partialHint") : undefined} className="aside-link">
        {t(total.partial ? "partialTokens" : "tokens", { total: formats.number(totalOf(total)) })}
      </Link>
      {totalOf(total) > 0 && <CostFigure cost={cost} />}
    </>
  );
}
