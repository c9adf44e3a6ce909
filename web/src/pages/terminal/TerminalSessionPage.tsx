/** The page that shows one terminal session, or one of its subagents. It only reads. */
import { useSuspenseInfiniteQuery } from "@tanstack/react-query";
import { useParams, useSearch } from "@tanstack/react-router";
import { ArrowLeft, ScrollText } from "lucide-react";
import type { Engine, TerminalTranscript } from "@/api";
import { Steps } from "@/entities/runs/Steps";
import { linkToTerminalSession, linkToTerminalSessions } from "@/entities/sessions/links";
import { terminalTranscriptQuery, type TerminalAddress } from "@/entities/sessions/terminal";
import { useText as useSubagentText } from "@/features/browse-subagents/strings";
import { SubagentRows, SubagentSummary } from "@/features/browse-subagents/SubagentRows";
import { useErrorText } from "@/i18n/errors";
import { Button, ButtonLink } from "@/ui/Button";
import { Note } from "@/ui/Note";
import { Page } from "@/ui/Page";
import { Empty } from "@/ui/states";
import { Refresh, SessionFacts } from "./parts";
import { useText } from "./strings";

const FROM = { from: "/workspace/projects/$projectId/terminal/$engine/$key" } as const;

export function TerminalSessionPage() {
  const t = useText();
  const { projectId, engine, key } = useParams(FROM);
  const { subagent } = useSearch(FROM);
  const address = { projectId, engine: engine as Engine, key, subagent };
  return (
    <Page
      title={t(subagent ? "subagent" : "session")}
      actions={<Refresh queryKey={terminalTranscriptQuery(address).queryKey} />}
    >
      <Transcript address={address} />
    </Page>
  );
}

function Transcript({ address }: { address: TerminalAddress }) {
  const t = useText();
  const describeError = useErrorText();
  const query = useSuspenseInfiniteQuery(terminalTranscriptQuery(address));
  const [latest] = query.data.pages;
  const steps = query.data.pages.toReversed().flatMap((page) => page.steps);
  return (
    <div className="flex flex-col gap-4">
      {latest && <Heading address={address} transcript={latest} />}
      {query.error && <Note tone="warn" text={describeError(query.error)} />}
      {query.hasNextPage && (
        <Button busy={query.isFetchingNextPage} onClick={() => void query.fetchNextPage()}>
          {t("earlier")}
        </Button>
      )}
      {steps.length > 0 ? (
        <Steps steps={steps} />
      ) : (
        <Empty icon={ScrollText} title={t("noSteps")} text={t("noStepsHint")} />
      )}
      <p className="border-t pt-3 text-xs text-faint">{t("readOnly")}</p>
    </div>
  );
}

function Heading(props: { address: TerminalAddress; transcript: TerminalTranscript }) {
  const t = useText();
  const word = useSubagentText();
  const { projectId, engine, key, subagent } = props.address;
  const { session, subagents, subagents_problem: why } = props.transcript;
  const shown = subagents.find(({ id }) => id === subagent);
  const below = shown ? subagents.filter(({ parent_id }) => parent_id === shown.id) : subagents;
  const back = { variant: "quiet", icon: ArrowLeft, className: "-ms-3 self-start" } as const;
  return (
    <>
      {shown ? (
        <>
          <ButtonLink
            {...linkToTerminalSession(projectId, engine, key)}
            search={{ subagent: shown.parent_id ?? undefined }}
            {...back}
          >
            {word("back")}
          </ButtonLink>
          <SubagentSummary subagent={shown} all={subagents} />
        </>
      ) : (
        <>
          <ButtonLink {...linkToTerminalSessions(projectId)} {...back}>
            {t("terminal")}
          </ButtonLink>
          <div className="wrap-anywhere">
            <h2 className="font-semibold">{session.title || t("untitled")}</h2>
            <SessionFacts session={session} />
          </div>
        </>
      )}
      {why && <Note tone="warn" text={word("pageFailed", { why })} />}
      {below.length > 0 && (
        <section className="flex flex-col gap-2">
          <h3 className="text-sm font-semibold">{word("subagents")}</h3>
          <SubagentRows label={word("tree")} subagents={below} all={subagents} />
        </section>
      )}
    </>
  );
}
