/** The chips and hints that show a run's status. */
import type { Run } from "@/api";
import { useAgent } from "@/entities/agents/queries";
import { useApprovals } from "@/entities/approvals/queries";
import { useHandles, useMe } from "@/entities/members/queries";
import { useFormats } from "@/i18n/formats";
import { Badge, Status } from "@/ui/badges";
import { PHASE_TONES, phaseOf, type Phase } from "./phase";
import { usePhaseText, useText } from "./strings";

export function usePhase(run: Run): Phase {
  return phaseOf(run, useAgent(run.agent_id), useApprovals());
}

export function PhaseStatus({ phase }: { phase: Phase }) {
  const t = usePhaseText();
  return <Status tone={PHASE_TONES[phase]}>{t(phase)}</Status>;
}

export function RunPhase({ run }: { run: Run }) {
  return <PhaseStatus phase={usePhase(run)} />;
}

export function GuestBadge({ run }: { run: Run }) {
  const t = useText();
  if (!run.guest) return null;
  return (
    <span title={t("guestHint")} className="flex">
      <Badge>{t(run.trusted ? "trustedGuest" : "guest")}</Badge>
    </span>
  );
}

export function PurposeBadge({ run: { purpose } }: { run: Run }) {
  const t = useText();
  return purpose !== "chat" && <Badge>{t(purpose)}</Badge>;
}

/** Returns a sentence on why a run is waiting, if its phase alone does not explain it. */
export function useWhyWaiting(run: Run): string | undefined {
  const t = usePhaseText();
  const formats = useFormats();
  const phase = usePhase(run);
  const me = useMe();
  const handles = useHandles();
  const agent = useAgent(run.agent_id);
  const machine = agent?.machine_name ?? "";
  // Only its owner can get at the machine.
  if ((phase === "offline" || phase === "paused") && agent && agent.owner_id !== me.id)
    return t(`${phase}AskHint`, { machine, owner: handles([agent.owner_id]) });
  if (phase === "offline" || phase === "paused" || phase === "stopped")
    return t(`${phase}Hint`, { machine });
  if (phase === "waiting_for_quota" && run.resumes_at)
    return t("quotaHint", { time: formats.recent(run.resumes_at) });
  return phase === "queued" && run.waits_for ? t(`${run.waits_for}Hint`) : undefined;
}
