/** The page that lists the sessions that a project's owner has run in a terminal. */
import { useQuery, useSuspenseQuery } from "@tanstack/react-query";
import { Link, useParams } from "@tanstack/react-router";
import { ChevronRight, SquareTerminal } from "lucide-react";
import { ENGINE_NAMES } from "@/entities/machines/engines";
import { projectsQuery } from "@/entities/projects/queries";
import { linkToTerminalSession } from "@/entities/sessions/links";
import { terminalSessionsQuery } from "@/entities/sessions/terminal";
import { Note } from "@/ui/Note";
import { Page, Rows } from "@/ui/Page";
import { Empty } from "@/ui/states";
import { Refresh, SessionFacts } from "./parts";
import { useText } from "./strings";

export function TerminalSessionsPage() {
  const t = useText();
  const { projectId } = useParams({ from: "/workspace/projects/$projectId/terminal" });
  const project = useQuery(projectsQuery).data?.find(({ id }) => id === projectId);
  return (
    <Page
      title={project ? t("terminalIn", project) : t("terminal")}
      actions={<Refresh queryKey={terminalSessionsQuery(projectId).queryKey} />}
    >
      <SessionList projectId={projectId} />
    </Page>
  );
}

function SessionList({ projectId }: { projectId: string }) {
  const t = useText();
  const { items, has_more, problems } = useSuspenseQuery(terminalSessionsQuery(projectId)).data;
  return (
    <div className="flex flex-col gap-3">
      {problems.map(({ engine, message }) => (
        <Note
          key={engine}
          tone="warn"
          text={t("unread", { engine: ENGINE_NAMES[engine], message })}
        />
      ))}
      {items.length === 0 ? (
        <Empty icon={SquareTerminal} title={t("none")} text={t("hint")} />
      ) : (
        <p className="text-sm text-faint">{t("hint")}</p>
      )}
      <Rows>
        {items.map((session) => (
          <li key={`${session.engine} ${session.key}`}>
            <Link
              {...linkToTerminalSession(projectId, session.engine, session.key)}
              className="flex items-center gap-3 rounded-xl px-3.5 py-2.5 -outline-offset-2 hover:bg-hover"
            >
              <span className="min-w-0 grow wrap-anywhere">
                <span className="line-clamp-2 font-medium">{session.title || t("untitled")}</span>
                <SessionFacts session={session} />
              </span>
              <ChevronRight className="text-faint" />
            </Link>
          </li>
        ))}
      </Rows>
      {has_more && <p className="text-sm text-faint">{t("newest", { count: items.length })}</p>}
    </div>
  );
}
