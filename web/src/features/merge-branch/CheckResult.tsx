/** Shows how a branch's latest check went, with its commit and its log. */
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { Branch, Check, CheckState, Unapproved } from "@/api";
import { checkQuery } from "@/entities/branches/queries";
import { Status } from "@/ui/badges";
import { Code } from "@/ui/Code";
import { Note } from "@/ui/Note";
import { revealHidden } from "@/ui/revealHidden";
import type { Tone } from "@/ui/tones";
import { useCheckText, useText } from "./strings";

const TONES: Record<CheckState, Tone> = {
  running: "accent",
  passed: "good",
  failed: "bad",
  skipped: "warn",
  unapproved: "warn",
};
const LINES_SHOWN = 18;

export function CheckResult({ branch, check }: { branch: Branch; check: Check }) {
  const t = useText();
  const [open, setOpen] = useState(false);
  const old = check.head !== branch.head && branch.state !== "merged";
  const place = t(check.on_merge ? "onMerge" : "onCommit", { commit: check.commit.slice(0, 7) });
  return (
    <div className="flex flex-col gap-2">
      <p className="flex flex-wrap items-center gap-x-2.5 text-xs text-faint">
        <CheckStatus check={check} old={old} />
        <span>{old ? t("oldCheck", { place }) : place}</span>
        {(check.state === "passed" || check.state === "failed") && (
          <button
            type="button"
            aria-expanded={open}
            className="link pointer-coarse:h-control"
            onClick={() => setOpen(!open)}
          >
            {t(open ? "hideLog" : "showLog")}
          </button>
        )}
      </p>
      {open && <Log branchId={branch.id} />}
      {check.unapproved && <UnapprovedCheck unapproved={check.unapproved} />}
    </div>
  );
}

export function CheckStatus({ check: { state }, old }: { check: Check; old?: boolean }) {
  const t = useCheckText();
  return <Status tone={old ? "neutral" : TONES[state]}>{t(state)}</Status>;
}

/** Shows the log's last lines, where a failure is, and the rest on request. */
function Log({ branchId }: { branchId: string }) {
  const t = useText();
  const [whole, setWhole] = useState(false);
  const check = useQuery(checkQuery(branchId)).data;
  if (!check) return null;
  const lines = [`$ ${check.command}`, ...check.log.trimEnd().split("\n")];
  return (
    <>
      {!whole && lines.length > LINES_SHOWN && (
        <button type="button" className="self-start text-xs link" onClick={() => setWhole(true)}>
          {t("earlierLines")}
        </button>
      )}
      <Code code={lines.slice(whole ? 0 : -LINES_SHOWN).join("\n")} wrap />
    </>
  );
}

export function UnapprovedCheck({ unapproved }: { unapproved: Unapproved }) {
  const t = useText();
  return (
    <>
      <Note tone="warn" text={t("unapprovedCheck")} />
      <Code code={revealHidden(unapproved.command)} language="bash" wrap />
    </>
  );
}
