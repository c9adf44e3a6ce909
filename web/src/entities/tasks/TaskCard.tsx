/** A task as a card in a column, and as a row in a list. */
import { Link } from "@tanstack/react-router";
import { memo } from "react";
import type { Task } from "@/api";
import { MemberName } from "@/entities/members/MemberName";
import { plainText } from "@/ui/markdown/plainText";
import { StatusIcon } from "./chips";
import { linkToTask } from "./links";
import { TaskFacts, UnreadDot, type Facts } from "./TaskFacts";

export interface CardProps {
  task: Task;
  factsOf: (task: Task) => Facts;
}

/**
 * A task's card. It is memoised, since each step of a drag renders everything that can be dragged.
 */
export const TaskCard = memo(function TaskCard({ task, factsOf }: CardProps) {
  return (
    <div className="relative flex flex-col gap-1.5 rounded-lg border bg-raised p-2.5 text-sm shadow-control hover:border-line-strong">
      <div className="flex items-center gap-1.5 pe-6 text-xs text-faint pointer-coarse:pe-9">
        <span className="tabular-nums">#{task.number}</span>
        <UnreadDot task={task} />
        <span className="grow" />
        {task.assignee_id && <MemberName id={task.assignee_id} />}
      </div>
      <Title task={task} />
      <BlockedReason task={task} />
      <TaskFacts task={task} {...factsOf(task)} />
    </div>
  );
});

interface RowProps extends Facts {
  task: Task;
  depth?: number;
  /** The task's name with its board, in a list that spans boards. */
  place?: string;
}

export function TaskRow({ task, depth = 0, place, ...facts }: RowProps) {
  return (
    <li
      style={{ paddingInlineStart: `${0.875 + Math.min(depth, 4) * 1.25}rem` }}
      className="relative flex h-control flex-wrap items-start gap-x-3 gap-y-1 py-2.5 pe-3.5 text-sm first:rounded-t-xl last:rounded-b-xl hover:bg-hover"
    >
      <div className="flex min-w-0 grow basis-56 items-start gap-2">
        <span className="flex h-5 items-center gap-2 text-faint tabular-nums">
          <StatusIcon status={task.status} labelled />
          {!place && `#${task.number}`}
          <UnreadDot task={task} />
        </span>
        <div className="min-w-0">
          <Title task={task} />
          {place && <p className="text-xs wrap-anywhere text-faint">{place}</p>}
          <BlockedReason task={task} />
          {task.progress && task.status !== "blocked" && (
            <p className="line-clamp-1 text-xs wrap-anywhere text-faint">
              {plainText(task.progress)}
            </p>
          )}
        </div>
      </div>
      <div className="flex max-w-full items-center gap-3 text-xs text-soft empty:hidden max-sm:w-full max-sm:ps-6 sm:ms-auto">
        <TaskFacts task={task} {...facts} />
        {task.assignee_id && <MemberName id={task.assignee_id} />}
      </div>
    </li>
  );
}

function Title({ task }: { task: Task }) {
  return (
    <Link
      {...linkToTask(task.id)}
      draggable={false}
      className="line-clamp-3 font-medium wrap-anywhere [-webkit-touch-callout:none] before:absolute before:inset-0"
    >
      {task.title}
    </Link>
  );
}

function BlockedReason({ task: { status, blocked_reason } }: { task: Task }) {
  if (status !== "blocked") return null;
  return <p className="line-clamp-2 text-xs wrap-anywhere text-bad">{plainText(blocked_reason)}</p>;
}
