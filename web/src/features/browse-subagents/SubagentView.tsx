/** Shows one subagent's work. It is read-only: further requests go through its parent. */
import { useQuery } from "@tanstack/react-query";
import { ArrowLeft, ScrollText } from "lucide-react";
import { PagedSteps } from "@/entities/runs/PagedSteps";
import { useStepPages } from "@/entities/runs/useStepPages";
import { stepsOfSubagent, subagentsQuery } from "@/entities/subagents/queries";
import { useErrorText } from "@/i18n/errors";
import { Boundary } from "@/ui/Boundary";
import { Button } from "@/ui/Button";
import { Markdown } from "@/ui/markdown/Markdown";
import { Note } from "@/ui/Note";
import { Scroller } from "@/ui/Scroller";
import { Empty } from "@/ui/states";
import { useText } from "./strings";
import { SubagentRows, SubagentSummary } from "./SubagentRows";

interface Props {
  runId: string;
  subagentId: string;
  linkedStep?: string;
}

export function SubagentView({ onBack, ...props }: Props & { onBack: () => void }) {
  const t = useText();
  return (
    <section aria-label={t("subagent")} className="absolute inset-0 flex flex-col bg-surface">
      <div className="border-b px-1 py-1.5 md:px-2">
        <Button autoFocus variant="quiet" icon={ArrowLeft} onClick={onBack}>
          {t("back")}
        </Button>
      </div>
      <Scroller
        name={props.subagentId}
        tabIndex={0}
        className="relative flex grow flex-col gap-3 overflow-y-auto p-4 md:px-5"
      >
        <Boundary>
          <SubagentWork {...props} />
        </Boundary>
      </Scroller>
      <p className="border-t px-4 py-3 text-xs text-faint md:px-5">{t("readOnly")}</p>
    </section>
  );
}

function SubagentWork({ runId, subagentId, linkedStep }: Props) {
  const t = useText();
  const describeError = useErrorText();
  const pages = useStepPages(stepsOfSubagent(runId, subagentId), linkedStep);
  const all = useQuery(subagentsQuery(runId)).data ?? [];
  const { subagent, result, problem, total } = pages.first;
  const children = all.filter(({ parent_id }) => parent_id === subagentId);
  // The result is its last message, which is shown once.
  const last = pages.steps.findLast(({ kind }) => kind === "message");
  return (
    <>
      <div>
        <SubagentSummary subagent={subagent} all={all} />
      </div>
      {problem && <Note tone="warn" text={t("stepsMissing", { why: describeError(problem) })} />}
      <PagedSteps pages={pages} except={result && last?.output === result ? last : undefined} />
      {total === 0 && !problem && (
        <Empty icon={ScrollText} title={t("noSteps")} text={t("noStepsHint")} />
      )}
      {result && (
        <section aria-label={t("result")} className="rounded-lg border bg-sunken px-3 py-2.5">
          <h3 className="text-xs font-medium text-faint">{t("result")}</h3>
          <Markdown text={result} />
        </section>
      )}
      {children.length > 0 && <h3 className="mt-2 text-sm font-semibold">{t("children")}</h3>}
      <div>
        <SubagentRows label={t("children")} subagents={children} all={all} />
      </div>
    </>
  );
}
