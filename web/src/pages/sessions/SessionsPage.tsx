/** The page that lists an owner's sessions with one agent. */
import { useQuery, useSuspenseQuery } from "@tanstack/react-query";
import { useParams, useSearch } from "@tanstack/react-router";
import { History, Lock, Plus, SquareTerminal } from "lucide-react";
import { useState } from "react";
import type { Agent } from "@/api";
import { useAgent } from "@/entities/agents/queries";
import { useMe } from "@/entities/members/queries";
import { linkToSessions, linkToTerminalSessions } from "@/entities/sessions/links";
import { sessionsQuery, terminalQuery } from "@/entities/sessions/queries";
import { NewSessionDialog } from "@/features/manage-sessions/SessionDialogs";
import { SessionRow } from "@/features/manage-sessions/SessionRow";
import { useErrorText } from "@/i18n/errors";
import { Button, ButtonLink } from "@/ui/Button";
import { Note } from "@/ui/Note";
import { Page, Rows, Section } from "@/ui/Page";
import { ShowMore } from "@/ui/ShowMore";
import { Empty } from "@/ui/states";
import { usePages } from "@/ui/usePages";
import { useText } from "./strings";

const FROM = { from: "/workspace/agents/$agentId/sessions" } as const;

export function SessionsPage() {
  const t = useText();
  const me = useMe();
  const agent = useAgent(useParams(FROM).agentId);
  const { archived = false } = useSearch(FROM);
  const [starting, setStarting] = useState(false);
  if (agent?.owner_id !== me.id) {
    return (
      <Page title={t("sessions")}>
        <Empty icon={Lock} title={t("ownerOnly")} text={t("ownerOnlyHint")}>
          <ButtonLink to="/agents">{t("agents")}</ButtonLink>
        </Empty>
      </Page>
    );
  }
  return (
    <Page
      title={t("sessionsOf", agent)}
      actions={
        <Button variant="primary" icon={Plus} onClick={() => setStarting(true)}>
          {t("new")}
        </Button>
      }
    >
      <Section
        title={t(archived ? "archived" : "recent")}
        text={t(archived ? "archivedHint" : "hint")}
        action={
          <ButtonLink {...linkToSessions(agent.id, archived ? undefined : true)}>
            {t(archived ? "showRecent" : "showArchived")}
          </ButtonLink>
        }
      >
        <SessionList agent={agent} archived={archived} />
        {!archived && <TerminalProblem agent={agent} />}
      </Section>
      <Section
        title={t("terminal")}
        text={t("terminalHint")}
        action={
          <ButtonLink {...linkToTerminalSessions(agent.project_id)} icon={SquareTerminal}>
            {t("readTerminal")}
          </ButtonLink>
        }
      />
      {starting && <NewSessionDialog agent={agent} onClose={() => setStarting(false)} />}
    </Page>
  );
}

function SessionList({ agent, archived }: { agent: Agent; archived: boolean }) {
  const t = useText();
  const pages = usePages(agent.id);
  const { items, has_more } = useSuspenseQuery(
    sessionsQuery({ agentId: agent.id, archived }, pages.count),
  ).data;
  if (items.length === 0) {
    const text = t(archived ? "noneArchivedHint" : "noneHint");
    return <Empty icon={History} title={t("none")} text={text} />;
  }
  return (
    <>
      <Rows>
        {items
          .toSorted((a, b) => Date.parse(b.used_at) - Date.parse(a.used_at))
          .map((session) => (
            <SessionRow key={session.id} session={session} />
          ))}
      </Rows>
      {has_more && <ShowMore pages={pages} />}
    </>
  );
}

function TerminalProblem({ agent }: { agent: Agent }) {
  const t = useText();
  const describeError = useErrorText();
  const { data, error } = useQuery(terminalQuery(agent.id));
  const problem = error ?? data;
  return (
    problem && <Note tone="warn" text={t("terminalProblem", { why: describeError(problem) })} />
  );
}
