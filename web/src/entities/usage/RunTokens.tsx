/**
 * Shows the tokens that one run has used, subagents included. Only its agent's owner can load them.
 */
import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { useFormats } from "@/i18n/formats";
import { usageQuery } from "./queries";
import { useText } from "./strings";
import { totalOf } from "./sums";

export function RunTokens({ runId }: { runId: string }) {
  const t = useText();
  const formats = useFormats();
  const tokens = useQuery(usageQuery({ run_id: runId })).data?.total;
  if (!tokens || !(totalOf(tokens) || tokens.partial)) return null;
  return (
    <Link to="/usage" title={tokens.partial ? t("partialHint") : undefined} className="aside-link">
      {t(tokens.partial ? "partialTokens" : "tokens", { total: formats.number(totalOf(tokens)) })}
    </Link>
  );
}
