/** The badges on a task's card or row, from its priority and delivery to its unread dot. */
import { Hourglass, ListTree } from "lucide-react";
import type { BoardTask, Task } from "@/api";
import { useLiveRuns } from "@/entities/runs/queries";
import { RunPhase } from "@/entities/runs/RunStatus";
import { Badge } from "@/ui/badges";
import type { Rollup } from "./board";
import { DeliveryBadge, PriorityBadge } from "./chips";
import { useText } from "./strings";

export interface Facts {
  rollup?: Rollup;
  waits: number[];
}

export function TaskFacts({ task, rollup, waits }: Facts & { task: Task }) {
  const t = useText();
  const run = useLiveRuns().find(({ task_id }) => task_id === task.id);
  return (
    <div className="flex flex-wrap items-center gap-x-2 gap-y-1 text-xs text-faint empty:hidden">
      <PriorityBadge priority={task.priority} />
      <DeliveryBadge task={task} />
      {task.stalled && <Badge tone="warn">{t("stalled")}</Badge>}
      {rollup && (
        <span role="img" aria-label={t("rollup", rollup)} className="flex items-center gap-1">
          <ListTree className="size-3.5" />
          {rollup.done}/{rollup.total}
        </span>
      )}
      {waits.length > 0 && (
        <span className="flex items-center gap-1">
          <Hourglass className="size-3.5" />
          {t("waitsForNumbers", { numbers: waits.map((number) => `#${number}`).join(" ") })}
        </span>
      )}
      {run && <RunPhase run={run} />}
    </div>
  );
}

export function UnreadDot({ task }: { task: Task | BoardTask }) {
  const t = useText();
  if (!("watching" in task) || !task.watching || task.last_seq <= task.read_seq) return null;
  return (
    <span
      role="img"
      aria-label={t("unread")}
      className="size-1.75 shrink-0 rounded-full bg-solid"
    />
  );
}
