/** The page that lists one's projects, with what each is doing and what it needs. */
import { useSuspenseQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import {
  Brain,
  FileText,
  Folder,
  FolderGit2,
  GitPullRequest,
  ShieldCheck,
  SquareTerminal,
} from "lucide-react";
import { useState } from "react";
import type { Agent, ProjectState, ProjectStatus, Run } from "@/api";
import { AgentStatus } from "@/entities/agents/AgentStatus";
import { useOpenDm } from "@/entities/conversations/actions";
import { linkToForge } from "@/entities/forges/links";
import { MemberName } from "@/entities/members/MemberName";
import { linkToMemory } from "@/entities/memory/links";
import { overviewQuery } from "@/entities/projects/queries";
import { linkToRun } from "@/entities/runs/links";
import { PurposeBadge, RunPhase } from "@/entities/runs/RunStatus";
import { linkToSessions, linkToTerminalSessions } from "@/entities/sessions/links";
import { TaskLink } from "@/entities/tasks/chips";
import { ReportsDialog } from "@/features/get-reports/ReportDialogs";
import { Preview } from "@/features/preview-work/Preview";
import { useFormats } from "@/i18n/formats";
import { ActionButton } from "@/ui/ActionButton";
import { Status } from "@/ui/badges";
import { Button, ButtonLink } from "@/ui/Button";
import { Page } from "@/ui/Page";
import { Empty } from "@/ui/states";
import { TextWithCode } from "@/ui/TextWithCode";
import type { Tone } from "@/ui/tones";
import { useText } from "./strings";

const TONES: Record<ProjectState, Tone> = {
  offline: "neutral",
  waiting_for_approval: "warn",
  busy: "accent",
  blocked: "bad",
  idle: "good",
};

export function ProjectsPage() {
  const t = useText();
  return (
    <Page title={t("projects")}>
      <Overview />
    </Page>
  );
}

function Overview() {
  const t = useText();
  const statuses = useSuspenseQuery(overviewQuery).data;
  if (statuses.length === 0) return <Empty icon={Folder} title={t("none")} text={t("hint")} />;
  return (
    <div className="flex flex-col gap-4">
      <p className="text-sm text-faint">
        <TextWithCode text={t("hint")} />
      </p>
      {statuses.map((status) => (
        <ProjectCard key={status.project.id} status={status} />
      ))}
    </div>
  );
}

function ProjectCard({ status }: { status: ProjectStatus }) {
  const t = useText();
  const formats = useFormats();
  const [reporting, setReporting] = useState(false);
  const { project, machine_name, state, agents, runs, blocked_tasks, next_firing_at } = status;
  const Icon = project.repository ? FolderGit2 : Folder;
  return (
    <section aria-label={project.name} className="divide-y rounded-xl border *:px-4 *:py-2.5">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
        <Icon className="size-5 text-faint" />
        <div className="min-w-0 grow basis-52">
          <div className="flex flex-wrap items-center gap-x-2.5">
            <h2 className="font-semibold wrap-anywhere">{project.name}</h2>
            <Status tone={TONES[state]}>{t(state)}</Status>
          </div>
          <p className="flex flex-wrap gap-x-3 text-xs wrap-anywhere text-faint">
            {machine_name}
            <Link to="/usage" className="aside-link">
              {t("tokensToday", { total: formats.number(status.tokens_today) })}
            </Link>
            {next_firing_at && (
              <Link to="/schedules" className="aside-link">
                {t("nextFiring", { time: formats.recent(next_firing_at) })}
              </Link>
            )}
          </p>
        </div>
        <div className="flex flex-wrap gap-1.5">
          <ButtonLink {...linkToMemory(project.id)} icon={Brain}>
            {t("memory")}
          </ButtonLink>
          <ButtonLink {...linkToTerminalSessions(project.id)} icon={SquareTerminal}>
            {t("terminal")}
          </ButtonLink>
          <ButtonLink
            to="/projects/$projectId/allowed"
            params={{ projectId: project.id }}
            icon={ShieldCheck}
          >
            {t("allowed")}
          </ButtonLink>
          {status.has_forge && (
            <ButtonLink {...linkToForge(project.id)} icon={GitPullRequest}>
              {t("forge")}
            </ButtonLink>
          )}
          <Button icon={FileText} onClick={() => setReporting(true)}>
            {t("reports")}
          </Button>
        </div>
      </div>
      {agents.map((agent) => (
        <AgentLine
          key={agent.id}
          agent={agent}
          runs={runs.filter(({ agent_id }) => agent_id === agent.id)}
        />
      ))}
      {project.has_preview && (
        <div>
          <Preview kind="project" id={project.id} />
        </div>
      )}
      {blocked_tasks.length > 0 && (
        <div>
          <h3 className="text-xs text-faint">{t("blockedTasks")}</h3>
          {blocked_tasks.map((task) => (
            <TaskLink key={task.id} task={task} />
          ))}
        </div>
      )}
      {state === "offline" && (
        <p className="text-sm text-faint">
          <TextWithCode
            text={t(agents.length ? "offlineHint" : "noAgentHint", { machine: machine_name })}
          />
        </p>
      )}
      {reporting && (
        <ReportsDialog subject={{ project_id: project.id }} onClose={() => setReporting(false)} />
      )}
    </section>
  );
}

function AgentLine({ agent, runs }: { agent: Agent; runs: Run[] }) {
  const t = useText();
  const openDm = useOpenDm();
  return (
    <div className="flex flex-wrap items-center gap-x-3 text-sm">
      <MemberName id={agent.id} />
      {runs.length === 0 && <AgentStatus agent={agent} />}
      {runs.map((run) => (
        <Link
          key={run.id}
          {...linkToRun(run.home_id, run.id)}
          className="flex h-control items-center gap-2 rounded-md px-1.5 hover:bg-selected"
        >
          <RunPhase run={run} />
          <PurposeBadge run={run} />
        </Link>
      ))}
      <div className="ms-auto -me-2 flex">
        <ButtonLink {...linkToSessions(agent.id)} variant="quiet">
          {t("sessions")}
        </ButtonLink>
        <ActionButton variant="quiet" action={() => openDm([agent.id])}>
          {t("message")}
        </ActionButton>
      </div>
    </div>
  );
}
