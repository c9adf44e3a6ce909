/** Two chips: a scheduled task's state, and the link to it on a message that it caused. */
import { Link } from "@tanstack/react-router";
import { CalendarClock } from "lucide-react";
import type { Hook, Schedule, ScheduleLabel as Label, ScheduleState } from "@/api";
import { Badge, Status } from "@/ui/badges";
import type { Tone } from "@/ui/tones";
import { useText } from "./strings";

export const LABEL_LINK =
  "flex w-fit max-w-full items-center gap-1.5 py-0.5 text-xs font-medium text-faint hover:text-accent pointer-coarse:h-control";

const TONES: Record<ScheduleState, Tone> = {
  active: "good",
  paused: "warn",
  stopped: "bad",
  finished: "neutral",
  cancelled: "neutral",
};

export function ScheduleStatus({ schedule: { state, failures } }: { schedule: Schedule | Hook }) {
  const t = useText();
  return (
    <>
      <Status tone={TONES[state]}>{t(state)}</Status>
      {failures > 0 && <Badge tone="bad">{t("failures", { count: failures })}</Badge>}
    </>
  );
}

export default function ScheduleLabel({ id, title }: Label) {
  const t = useText();
  return (
    <Link to="/schedules/$scheduleId" params={{ scheduleId: id }} className={LABEL_LINK}>
      <CalendarClock className="size-3.5" />
      <span className="truncate">{t("label", { title })}</span>
    </Link>
  );
}
