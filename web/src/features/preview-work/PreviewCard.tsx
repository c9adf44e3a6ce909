/** A card with a preview's state and log, and the buttons that open, start and stop it. */
import { AppWindow, ExternalLink, Play, Square } from "lucide-react";
import type { PreviewState, PreviewStatus } from "@/api";
import { startPreview, stopPreview } from "@/entities/previews/actions";
import { linkToPreview, type Subject } from "@/entities/previews/links";
import { isLive } from "@/entities/previews/queries";
import { ActionButton } from "@/ui/ActionButton";
import { Status } from "@/ui/badges";
import { ButtonLink } from "@/ui/Button";
import { Code } from "@/ui/Code";
import { revealHidden } from "@/ui/revealHidden";
import { TextWithCode } from "@/ui/TextWithCode";
import type { Tone } from "@/ui/tones";
import { PreviewLog } from "./PreviewLog";
import { useText } from "./strings";

const TONES: Record<PreviewState, Tone> = {
  stopped: "neutral",
  unapproved: "warn",
  starting: "accent",
  running: "good",
  offline: "neutral",
  failed: "bad",
};

interface Props {
  subject: Subject;
  preview: PreviewStatus;
}

export function PreviewCard({ subject, preview }: Props) {
  const t = useText();
  const { state, unapproved } = preview;
  const hint = hintFor(preview);
  return (
    <section aria-label={t("preview")} className="flex flex-col gap-3 rounded-xl border p-3.5">
      <div className="flex gap-2.5">
        <AppWindow className="mt-0.5 text-faint" />
        <div className="min-w-0">
          <div className="flex flex-wrap items-center gap-x-2.5">
            <h3 className="text-sm font-medium">{t("preview")}</h3>
            <Status tone={TONES[state]}>{t(state)}</Status>
          </div>
          {hint && (
            <p className="text-xs text-faint">
              <TextWithCode text={t(hint)} />
            </p>
          )}
        </div>
      </div>
      {unapproved && <Code code={revealHidden(unapproved.command)} wrap />}
      <Buttons subject={subject} preview={preview} />
      <PreviewLog subject={subject} preview={preview} />
    </section>
  );
}

function Buttons({ subject, preview }: Props) {
  const t = useText();
  const { state, may_control, unapproved } = preview;
  return (
    <div className="flex flex-wrap gap-2 empty:hidden">
      {state === "running" && (
        <ButtonLink
          {...linkToPreview(subject)}
          target="_blank"
          rel="noreferrer"
          icon={ExternalLink}
        >
          {t("open")}
        </ButtonLink>
      )}
      {may_control &&
        (isLive(preview) ? (
          <ActionButton icon={Square} action={() => stopPreview(subject)}>
            {t("stop")}
          </ActionButton>
        ) : (
          <ActionButton icon={Play} action={() => startPreview(subject, unapproved?.fingerprint)}>
            {t(unapproved ? "approveAndStart" : "start")}
          </ActionButton>
        ))}
    </div>
  );
}

function hintFor({ state, end, unapproved, may_control }: PreviewStatus) {
  if (state === "unapproved") return unapproved ? "approve" : "ownerApproves";
  if (state === "offline") return "offlineHint";
  if (end && end !== "asked") return end;
  return state === "stopped" && !may_control ? "ownerStarts" : undefined;
}
