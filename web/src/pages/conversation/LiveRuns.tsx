/**
 * The rows above a composer that show what a conversation's agents are doing, and what they need.
 */
import { useQuery } from "@tanstack/react-query";
import { Play, ScrollText } from "lucide-react";
import { lazy, type ReactNode } from "react";
import type { Agent, Conversation, Run } from "@/api";
import { changeAgent, resumeAgent } from "@/entities/agents/actions";
import { useAgents } from "@/entities/agents/queries";
import { useApprovals } from "@/entities/approvals/queries";
import { memberIdsQuery } from "@/entities/conversations/queries";
import { Avatar } from "@/entities/members/Avatar";
import { useMe, useMembers } from "@/entities/members/queries";
import { streamingTail } from "@/entities/messages/snippet";
import { linkToRunIn } from "@/entities/runs/links";
import type { Phase } from "@/entities/runs/phase";
import { runTextQuery, useLiveRuns } from "@/entities/runs/queries";
import {
  GuestBadge,
  PhaseStatus,
  PurposeBadge,
  usePhase,
  useWhyWaiting,
} from "@/entities/runs/RunStatus";
import { usePhaseText } from "@/entities/runs/strings";
import { RunControls } from "@/features/control-run/RunControls";
import { ActionButton } from "@/ui/ActionButton";
import { ButtonLink } from "@/ui/Button";
import { Lazy } from "@/ui/Lazy";
import { Stopwatch } from "@/ui/Stopwatch";
import { TextWithCode } from "@/ui/TextWithCode";
import { useText } from "./strings";

const RunTask = lazy(() => import("@/entities/tasks/RunTask"));
const ApprovalCard = lazy(() => import("@/features/answer-approval/ApprovalCard"));

export function LiveRuns({ conversation }: { conversation: Conversation }) {
  const t = useText();
  const me = useMe();
  const explain = usePhaseText();
  const runs = useLiveRuns()
    .filter((run) => [run.conversation_id, run.task_id].includes(conversation.id))
    // Nobody in the conversation waits for a digest. It shows in its project.
    .filter((run) => run.purpose !== "digest" || run.state === "waiting_for_approval");
  const memberIds = useQuery(memberIdsQuery(conversation.id)).data;
  const rows = useAgents().flatMap((agent) => {
    const own = runs.filter(({ agent_id }) => agent_id === agent.id);
    if (own.length)
      return own.map((run) => <LiveRun key={run.id} run={run} agent={agent} here={conversation} />);
    const needsMe =
      agent.state === "paused" && agent.owner_id === me.id && memberIds?.includes(agent.id);
    const why = explain("pausedHint", { machine: agent.machine_name });
    return needsMe ? <StatusRow key={agent.id} agent={agent} phase="paused" why={why} /> : [];
  });
  if (rows.length === 0) return null;
  return (
    <section
      aria-label={t("activity")}
      className="relative mx-2 mb-2 max-h-[55%] shrink-0 animate-appear divide-y overflow-y-auto rounded-xl border bg-sunken md:mx-5"
    >
      {rows}
    </section>
  );
}

function LiveRun({ run, agent, here }: { run: Run; agent: Agent; here: Conversation }) {
  const t = useText();
  const phase = usePhase(run);
  const approvals = useApprovals().filter(({ run_id, overdue }) => run_id === run.id && !overdue);
  const text = useQuery(runTextQuery(run.id)).data;
  return (
    <StatusRow
      agent={agent}
      phase={phase}
      why={useWhyWaiting(run)}
      label={
        <>
          <PurposeBadge run={run} />
          <GuestBadge run={run} />
          <Lazy>{run.task_id && run.task_id !== here.id && <RunTask taskId={run.task_id} />}</Lazy>
        </>
      }
      since={phase === "running" ? run.started_at : null}
      controls={
        <>
          <ButtonLink
            {...linkToRunIn({ ...here, conversation_id: here.id }, run.id)}
            variant="quiet"
            icon={ScrollText}
            aria-label={t("transcript")}
          />
          <RunControls run={run} />
        </>
      }
    >
      {phase === "running" && text && (
        // Reversed, so that the newest lines are the ones in view.
        <div className="flex max-h-20 flex-col-reverse overflow-hidden ps-7 text-sm wrap-anywhere whitespace-pre-wrap text-soft">
          <p>{streamingTail(text)}</p>
        </div>
      )}
      <Lazy>
        {approvals.map((approval) => (
          <ApprovalCard key={approval.id} approval={approval} />
        ))}
      </Lazy>
    </StatusRow>
  );
}

interface StatusRowProps {
  agent: Agent;
  phase: Phase;
  why?: string;
  label?: ReactNode;
  since?: string | null;
  controls?: ReactNode;
  children?: ReactNode;
}

function StatusRow({ agent, phase, why, label, since, controls, children }: StatusRowProps) {
  const t = useText();
  const me = useMe();
  return (
    <div>
      <div className="sticky top-0 z-10 flex items-center gap-2 bg-sunken py-1.5 ps-3 pe-1.5">
        <Avatar member={useMembers().get(agent.id)} size="small" />
        <div className="flex h-control min-w-0 grow flex-wrap content-center items-center gap-x-2">
          <span role="status" className="flex min-w-0 flex-wrap items-center gap-x-2">
            <span className="truncate text-sm font-medium">{agent.display_name}</span>
            <PhaseStatus phase={phase} />
          </span>
          {since && <Stopwatch start={since} />}
          {label}
        </div>
        {phase === "paused" && agent.owner_id === me.id && (
          <ActionButton icon={Play} action={() => resumeAgent(agent.id)}>
            {t("resume")}
          </ActionButton>
        )}
        {phase === "stopped" && agent.owner_id === me.id && (
          <ActionButton icon={Play} action={() => changeAgent(agent.id, { stopped: false })}>
            {t("start")}
          </ActionButton>
        )}
        {controls}
      </div>
      <div className="flex flex-col gap-2 px-3 pb-3 empty:hidden">
        {why && (
          <p className="ps-7 text-sm text-faint">
            <TextWithCode text={why} />
          </p>
        )}
        {children}
      </div>
    </div>
  );
}
