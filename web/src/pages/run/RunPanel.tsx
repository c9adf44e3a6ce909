/** The panel that shows a run and its transcript, beside the conversation that woke it. */
import { useQuery, useSuspenseQuery } from "@tanstack/react-query";
import { Link, useNavigate, useParams, useSearch } from "@tanstack/react-router";
import { Lock, ScrollText } from "lucide-react";
import type { Run } from "@/api";
import { looksAfter, useAgent } from "@/entities/agents/queries";
import { useApprovals } from "@/entities/approvals/queries";
import { linkToConversation } from "@/entities/conversations/links";
import { Avatar } from "@/entities/members/Avatar";
import { useMe, useMembers } from "@/entities/members/queries";
import { linkToRun } from "@/entities/runs/links";
import { PagedSteps } from "@/entities/runs/PagedSteps";
import { runQuery, stepsOfRun } from "@/entities/runs/queries";
import { isLive } from "@/entities/runs/reducers";
import { GuestBadge, PurposeBadge, RunPhase, useWhyWaiting } from "@/entities/runs/RunStatus";
import { StreamingText, useStreamingText } from "@/entities/runs/StreamingText";
import { useStepPages } from "@/entities/runs/useStepPages";
import { linkToTask } from "@/entities/tasks/links";
import { RunTokens } from "@/entities/usage/RunTokens";
import ApprovalCard from "@/features/answer-approval/ApprovalCard";
import { SubagentTree } from "@/features/browse-subagents/SubagentTree";
import { SubagentView } from "@/features/browse-subagents/SubagentView";
import { RunControls } from "@/features/control-run/RunControls";
import { useFormats } from "@/i18n/formats";
import { Boundary } from "@/ui/Boundary";
import { Panel } from "@/ui/Panel";
import { Scroller } from "@/ui/Scroller";
import { Empty } from "@/ui/states";
import { Stopwatch } from "@/ui/Stopwatch";
import { TextWithCode } from "@/ui/TextWithCode";
import { useText } from "./strings";

export function RunPanel() {
  const t = useText();
  const navigate = useNavigate();
  const { conversationId = "", taskId, runId = "" } = useParams({ strict: false });
  const origin = useQuery(runQuery(runId)).data ?? {
    home_id: conversationId,
    conversation_id: conversationId,
  };
  const { subagent, step } = useSearch({ strict: false });
  const toParent = () =>
    void navigate({
      to: ".",
      search: (params) => ({ ...params, subagent: undefined, step: undefined }),
    });
  const back = taskId ? linkToTask(taskId) : linkToConversation(origin);
  return (
    <Panel title={t("run")} onClose={() => void navigate(back)}>
      <div className="relative flex min-h-0 grow">
        {/* Hidden under a subagent's page, not removed, to keep its scroll position. */}
        <div inert={subagent !== undefined} className="flex min-w-0 grow flex-col inert:invisible">
          <RunDetails runId={runId} linkedStep={subagent ? undefined : step} />
        </div>
        {subagent && (
          <SubagentView
            key={subagent}
            runId={runId}
            subagentId={subagent}
            linkedStep={step}
            onBack={toParent}
          />
        )}
      </div>
    </Panel>
  );
}

function RunDetails({ runId, linkedStep }: { runId: string; linkedStep?: string }) {
  const t = useText();
  const me = useMe();
  const run = useSuspenseQuery(runQuery(runId)).data;
  const agent = useAgent(run.agent_id);
  const approvals = useApprovals().filter(({ run_id }) => run_id === runId);
  const mine = agent?.owner_id === me.id;
  const maintains = looksAfter(agent, run, me.id);
  const readable = mine || agent?.visibility === "public" || (maintains && run.task_id !== null);
  return (
    <>
      <RunSummary run={run} mine={mine} />
      <Scroller
        name={runId}
        tabIndex={0}
        className="relative flex grow flex-col gap-3 overflow-y-auto p-4 -outline-offset-2 md:px-5"
      >
        <Boundary>
          {readable ? (
            <Transcript run={run} linkedStep={linkedStep} />
          ) : (
            <Empty icon={Lock} title={t("ownerOnly")} text={t("ownerOnlyHint")} />
          )}
        </Boundary>
        {/* On a wide screen the conversation beside the panel shows them. */}
        <div className={run.conversation_id === run.home_id ? "contents lg:hidden" : "contents"}>
          {approvals.map((approval) => (
            <ApprovalCard key={approval.id} approval={approval} />
          ))}
        </div>
        <Outcome run={run} />
        {readable && (
          <SubagentTree runId={runId} canAsk={mine && run.session_id !== null && !isLive(run)} />
        )}
      </Scroller>
    </>
  );
}

function RunSummary({ run, mine }: { run: Run; mine: boolean }) {
  const t = useText();
  const formats = useFormats();
  const me = useMe();
  const members = useMembers();
  const agent = members.get(run.agent_id);
  const handle = members.get(run.originator_id)?.handle ?? "";
  return (
    <div className="flex items-center gap-3 border-b px-4 py-3 md:px-5">
      <Avatar member={agent} />
      <div className="min-w-0 grow">
        <div className="flex flex-wrap items-center gap-x-2">
          <span className="truncate font-semibold">{agent?.display_name}</span>
          <RunPhase run={run} />
          {run.started_at && <Stopwatch start={run.started_at} end={run.ended_at} />}
          <PurposeBadge run={run} />
          <GuestBadge run={run} />
        </div>
        <p className="flex flex-wrap gap-x-2 text-xs text-faint">
          {t(run.purpose === "chat" ? "startedBy" : "startedFor", {
            handle,
            time: formats.recent(run.created_at),
          })}
          {(mine || run.originator_id === me.id) && <RunTokens runId={run.id} />}
        </p>
      </div>
      <RunControls run={run} />
    </div>
  );
}

function Transcript({ run, linkedStep }: { run: Run; linkedStep?: string }) {
  const t = useText();
  const pages = useStepPages(stepsOfRun(run.id), linkedStep);
  const text = useStreamingText(run, pages.steps);
  if (pages.steps.length === 0 && !text) {
    return (
      <Empty
        icon={ScrollText}
        title={t("noSteps")}
        text={t(isLive(run) ? "noStepsLive" : "noStepsEnded")}
      />
    );
  }
  return (
    <>
      <PagedSteps pages={pages} />
      {text && <StreamingText text={text} />}
    </>
  );
}

/** Says why a run has not begun, or has ended with no reply of its own. */
function Outcome({ run }: { run: Run }) {
  const t = useText();
  const why = useWhyWaiting(run);
  const silent = run.state === "completed" && !run.reply_id && run.purpose !== "digest";
  if (run.steered_into_id) {
    return (
      <Link {...linkToRun(run.home_id, run.steered_into_id)} className="reach text-sm link">
        {t("steeredInto")}
      </Link>
    );
  }
  const text = why ?? (silent && t("silent"));
  return (
    text && (
      <p className="text-sm text-faint">
        <TextWithCode text={text} />
      </p>
    )
  );
}
