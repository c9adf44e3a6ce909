/** The rows of what is running, and of what has finished. */
import { Check, MessageSquare, X } from "lucide-react";
import type { Finished, Message, Running } from "@/api";
import { Avatar } from "@/entities/members/Avatar";
import { useHandles, useMembers } from "@/entities/members/queries";
import { linkToMessage } from "@/entities/messages/links";
import { snippetOf } from "@/entities/messages/snippet";
import { conversationOfRun, linkToRunIn } from "@/entities/runs/links";
import { PurposeBadge, RunPhase, useWhyWaiting } from "@/entities/runs/RunStatus";
import { DeliveryBadge } from "@/entities/tasks/chips";
import { linkToTask } from "@/entities/tasks/links";
import { useStatusText } from "@/entities/tasks/strings";
import { RunControls } from "@/features/control-run/RunControls";
import { plainText } from "@/ui/markdown/plainText";
import { Stopwatch } from "@/ui/Stopwatch";
import { TextWithCode } from "@/ui/TextWithCode";
import { useText } from "./strings";
import { Mark, Time, TodayRow } from "./TodayRow";

export function RunningRow({ row: { run, task, message, used } }: { row: Running }) {
  const agent = useMembers().get(run.agent_id);
  const why = useWhyWaiting(run);
  const handle = `@${agent?.handle ?? ""}`;
  const note = why ?? plainText(task?.progress ?? "");
  return (
    <TodayRow
      {...linkToRunIn(task ? conversationOfRun(run) : run, run.id)}
      mark={<Avatar member={agent} />}
      heading={task?.title ?? (message ? snippetOf(message) || handle : handle)}
      facts={
        <>
          <span className="text-soft">{handle}</span>
          <RunPhase run={run} />
          <PurposeBadge run={run} />
          {run.state === "running" && run.started_at && <Stopwatch start={run.started_at} />}
        </>
      }
      homeId={task?.home_id ?? run.home_id}
      task={task}
      used={used}
      aside={<RunControls run={run} />}
    >
      {note && (
        <p className="text-sm text-faint">
          <TextWithCode text={note} />
        </p>
      )}
    </TodayRow>
  );
}

export function FinishedRow({ row }: { row: Finished }) {
  if (row.task) return <ClosedTask row={row} task={row.task} />;
  return row.message && <Answer row={row} message={row.message} />;
}

function ClosedTask({ row, task }: { row: Finished; task: NonNullable<Finished["task"]> }) {
  const statusText = useStatusText();
  const handles = useHandles();
  const isDone = task.status === "done";
  return (
    <TodayRow
      {...linkToTask(task.id)}
      mark={isDone ? <Mark icon={Check} tone="good" /> : <Mark icon={X} tone="neutral" />}
      heading={task.title}
      facts={
        <>
          <span className="text-soft">{statusText(task.status)}</span>
          {task.assignee_id && <span>{handles([task.assignee_id])}</span>}
          <Time at={row.finished_at} />
        </>
      }
      homeId={task.home_id}
      task={task}
      used={row.used}
      aside={<DeliveryBadge task={task} />}
    />
  );
}

function Answer({ row, message }: { row: Finished; message: Message }) {
  const t = useText();
  const who = useHandles()([message.author_id ?? ""]);
  const trigger = message.schedule ?? message.hook;
  return (
    <TodayRow
      {...linkToMessage(message)}
      mark={<Mark icon={MessageSquare} tone="neutral" />}
      heading={[trigger?.title, snippetOf(message)].filter(Boolean).join(": ") || who}
      facts={
        <>
          <span className="text-soft">{t("answered", { who })}</span>
          <Time at={row.finished_at} />
        </>
      }
      homeId={message.home_id}
      used={row.used}
    />
  );
}
