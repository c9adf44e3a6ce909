/** Links from a message to what caused it: its run, and its scheduled task or hook. */
import { Link } from "@tanstack/react-router";
import { lazy } from "react";
import type { Message } from "@/api";
import { linkToRunIn } from "@/entities/runs/links";
import { Lazy } from "@/ui/Lazy";
import { useText } from "./strings";

const ScheduleLabel = lazy(() => import("@/entities/schedules/chips"));
const HookLabel = lazy(() => import("@/entities/hooks/chips"));

export function TriggerOrigin({ message: { schedule, hook } }: { message: Message }) {
  return (
    (schedule ?? hook) && (
      <Lazy fallback={<div className="h-5.5 pointer-coarse:h-11" />}>
        {schedule && <ScheduleLabel {...schedule} />}
        {hook && <HookLabel {...hook} />}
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
