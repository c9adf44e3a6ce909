/** Links from a message to what caused it: its run, and its scheduled task. */
import { Link } from "@tanstack/react-router";
import { lazy } from "react";
import type { Message } from "@/api";
import { linkToRunIn } from "@/entities/runs/links";
import { Lazy } from "@/ui/Lazy";
import { useText } from "./strings";

const ScheduleLabel = lazy(() => import("@/entities/schedules/chips"));

export function ScheduleOrigin({ message: { schedule } }: { message: Message }) {
  return (
    schedule && (
      <Lazy fallback={<div className="h-5.5 pointer-coarse:h-11" />}>
        <ScheduleLabel {...schedule} />
      </Lazy>
    )
  );
}

export function RunLink({ message }: { message: Message }) {
  const t = useText();
  if (!message.run_id) return null;
  return (
    <Link {...linkToRunIn(message, message.run_id)} className="aside-link">
      {t("viewRun")}
    </Link>
  );
}
