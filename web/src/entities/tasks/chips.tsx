/**
 * The small parts that show a task anywhere: its status icon, its badges, and a link to it.
 */
import { Link } from "@tanstack/react-router";
import clsx from "clsx";
import {
  Circle,
  CircleCheck,
  CircleDashed,
  CircleDot,
  CircleMinus,
  CircleX,
  Contrast,
} from "lucide-react";
import type { Priority, Status, Task } from "@/api";
import { Badge } from "@/ui/badges";
import { linkToTask } from "./links";
import { useTask } from "./queries";
import { useDeliveryText, usePriorityText, useStatusText } from "./strings";

const STATUS_MARKS = {
  backlog: [CircleDashed, "text-faint"],
  todo: [Circle, "text-soft"],
  in_progress: [Contrast, "text-accent"],
  blocked: [CircleMinus, "text-bad"],
  in_review: [CircleDot, "text-warn"],
  done: [CircleCheck, "text-good"],
  cancelled: [CircleX, "text-faint"],
} as const;
const PRIORITY_TONES = { urgent: "bad", high: "warn", low: "neutral" } as const;
const DELIVERY_TONES = {
  conflicts: "bad",
  check_failed: "bad",
  checking: "accent",
  merging: "accent",
  unmerged: "warn",
  in_parent: "neutral",
  merged: "good",
  discarded: "neutral",
} as const;

/** A status as an icon. With `labelled`, screen readers name it: use that where no text does. */
export function StatusIcon({ status, labelled }: { status: Status; labelled?: boolean }) {
  const name = useStatusText()(status);
  const [Icon, colour] = STATUS_MARKS[status];
  if (!labelled) return <Icon className={colour} />;
  return <Icon role="img" aria-hidden={false} aria-label={name} className={colour} />;
}

export function PriorityBadge({ priority }: { priority: Priority }) {
  const t = usePriorityText();
  return priority !== "normal" && <Badge tone={PRIORITY_TONES[priority]}>{t(priority)}</Badge>;
}

export function DeliveryBadge({ task: { delivery } }: { task: Task }) {
  const t = useDeliveryText();
  return delivery && <Badge tone={DELIVERY_TONES[delivery]}>{t(delivery)}</Badge>;
}

export function TaskLink(props: { task: Task; entry?: string; className?: string }) {
  const { id, status, number, title } = props.task;
  return (
    <Link
      {...linkToTask(id, props.entry)}
      className={clsx(
        "flex min-w-0 items-center gap-1.5 text-sm hover:text-accent pointer-coarse:h-control",
        props.className,
      )}
    >
      <StatusIcon status={status} labelled />
      <span className="shrink-0 text-faint tabular-nums">#{number}</span>
      <span className="truncate font-medium">{title}</span>
      <DeliveryBadge task={props.task} />
    </Link>
  );
}

export function TaskLinkById({ id }: { id: string }) {
  const task = useTask(id);
  return task && <TaskLink task={task} />;
}
