/** Two chips: how a hook is set, and the link to it on a message that it caused. */
import { Link } from "@tanstack/react-router";
import { Webhook } from "lucide-react";
import type { Hook, ScheduleLabel } from "@/api";
import { LABEL_LINK, ScheduleStatus } from "@/entities/schedules/chips";
import { Badge } from "@/ui/badges";
import { useText } from "./strings";

export function HookStatus({ hook }: { hook: Hook }) {
  const t = useText();
  return (
    <>
      <ScheduleStatus schedule={hook} />
      {hook.trusted && <Badge tone="warn">{t("trusted")}</Badge>}
    </>
  );
}

export default function HookLabel({ id, title }: ScheduleLabel) {
  const t = useText();
  return (
    <Link to="/hooks/$hookId" params={{ hookId: id }} className={LABEL_LINK}>
      <Webhook className="size-3.5" />
      <span className="truncate">{t("label", { title })}</span>
    </Link>
  );
}
