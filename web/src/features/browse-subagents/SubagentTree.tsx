/** Shows a run's subagents, and whether the list is known to be complete. */
import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { CircleCheck, Network } from "lucide-react";
import type { SubagentTree as TreePage } from "@/api";
import { engineHistoryQuery, subagentsQuery } from "@/entities/subagents/queries";
import { useErrorText } from "@/i18n/errors";
import { Button } from "@/ui/Button";
import { Note } from "@/ui/Note";
import { useIntegrityText, useText } from "./strings";
import { SubagentRows } from "./SubagentRows";

/**
 * Shows the tree. With `canAsk`, a run that reported no subagents gets a button that asks the
 * engine.
 */
export function SubagentTree({ runId, canAsk }: { runId: string; canAsk: boolean }) {
  const t = useText();
  const all = useQuery(subagentsQuery(runId)).data ?? [];
  const engineHistory = useQuery({ ...engineHistoryQuery(runId), enabled: all.length > 0 });
  const unplaced = all.filter(({ depth }) => depth === null);
  if (all.length === 0 && !engineHistory.isFetched) {
    return (
      canAsk && (
        <Button
          variant="quiet"
          icon={Network}
          className="-ms-3 self-start"
          busy={engineHistory.isFetching}
          onClick={() => void engineHistory.refetch()}
        >
          {t("look")}
        </Button>
      )
    );
  }
  return (
    <section aria-label={t("subagents")} className="mt-2 flex flex-col gap-2">
      <h3 className="text-sm font-semibold">{t("subagents")}</h3>
      <SubagentRows label={t("tree")} subagents={all.filter(({ depth }) => depth)} all={all} />
      {unplaced.length > 0 && <p className="text-xs text-faint">{t("unplacedHint")}</p>}
      <SubagentRows label={t("unplaced")} subagents={unplaced} all={all} />
      <Completeness count={all.length} engineHistory={engineHistory} />
    </section>
  );
}

function Completeness({
  count,
  engineHistory,
}: {
  count: number;
  engineHistory: UseQueryResult<TreePage>;
}) {
  const t = useText();
  const word = useIntegrityText();
  const describeError = useErrorText();
  const { data, error, isFetching } = engineHistory;
  const problem = error ?? data?.problem;
  if (!error && data?.integrity.overall === "complete") {
    return (
      <p role="status" className="flex items-center gap-1.5 text-xs text-faint">
        <CircleCheck className="size-3.5 text-good" />
        {t(count ? "allShown" : "none")}
      </p>
    );
  }
  return (
    <>
      <div className="flex items-center justify-between gap-3">
        <div role="status" className="text-xs text-faint">
          <p className="text-soft">{t("notConfirmed", { count })}</p>
          {data &&
            t("streams", {
              current: word(data.integrity.current),
              archived: word(data.integrity.archived),
            })}
        </div>
        <Button busy={isFetching} onClick={() => void engineHistory.refetch()}>
          {t("loadMore")}
        </Button>
      </div>
      {problem && <Note tone="warn" text={t("pageFailed", { why: describeError(problem) })} />}
    </>
  );
}
