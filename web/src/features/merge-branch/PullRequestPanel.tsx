/** Shows a branch's pull request as the forge has it, and what Ally does with it unasked. */
import { GitPullRequest } from "lucide-react";
import { useState, type ReactNode } from "react";
import type { Branch, ForgeCheck, ForgeCheckState, PullRequest, PullVerdict } from "@/api";
import { allowFixes } from "@/entities/branches/actions";
import { byUrgency, hasOpenPull } from "@/entities/branches/pulls";
import { useChoiceText } from "@/entities/forges/strings";
import { useMe } from "@/entities/members/queries";
import { useErrorText } from "@/i18n/errors";
import { useFormats } from "@/i18n/formats";
import { Status } from "@/ui/badges";
import { Note } from "@/ui/Note";
import { OutsideLink } from "@/ui/OutsideLink";
import { Switch } from "@/ui/Switch";
import type { Tone } from "@/ui/tones";
import { usePullText } from "./strings";

const TONES: Record<ForgeCheckState | PullVerdict, Tone> = {
  running: "accent",
  passed: "good",
  failed: "bad",
  cancelled: "neutral",
  approved: "good",
  changes_requested: "bad",
  commented: "neutral",
};
const CHECKS_SHOWN = 6;

interface Props {
  branch: Branch;
  pull: PullRequest;
  writable: boolean;
}

export function PullRequestPanel({ branch, pull, writable }: Props) {
  const t = usePullText();
  const describeError = useErrorText();
  const files = useFormats().list(pull.conflicts);
  const { number, url, state, draft, problem } = pull;
  const open = hasOpenPull(branch);
  const settled = branch.state === "merged" || branch.state === "discarded";
  return (
    <div role="group" aria-label={t("unnumbered")} className="flex flex-col gap-2.5 border-t pt-3">
      <p className="flex flex-wrap items-center gap-x-2.5 text-sm font-medium">
        <GitPullRequest className="text-faint" />
        <OutsideLink url={url}>{number ? t("numbered", { number }) : t("unnumbered")}</OutsideLink>
        <Status tone={state === "closed" ? "bad" : state === "merged" ? "good" : "neutral"}>
          {t(state === "open" && draft ? "draft" : (state ?? "notOpened"))}
        </Status>
      </p>
      {open && (
        <>
          <Checks checks={pull.checks} />
          <Reviews pull={pull} />
          {files && <Note tone="bad" text={t("conflicts", { files })} />}
          <Unasked {...{ branch, pull, writable }} />
        </>
      )}
      {problem && (open || !settled) && <Note tone="warn" text={describeError(problem)} />}
    </div>
  );
}

function Checks({ checks }: { checks: ForgeCheck[] }) {
  const t = usePullText();
  const [whole, setWhole] = useState(false);
  const shown = byUrgency(checks).slice(0, whole ? undefined : CHECKS_SHOWN);
  return (
    <Lines title={t("checks")}>
      {shown.map(({ name, state, url, fails_on_base }, index) => (
        <Line key={index} notes={[fails_on_base && t("failsOnBase")]}>
          <OutsideLink url={url}>{name}</OutsideLink>
          <Status tone={TONES[state]}>{t(state)}</Status>
        </Line>
      ))}
      {shown.length < checks.length && (
        <Line notes={[]}>
          <button type="button" className="reach text-xs link" onClick={() => setWhole(true)}>
            {t("allChecks", { total: checks.length })}
          </button>
        </Line>
      )}
    </Lines>
  );
}

function Reviews({ pull: { reviews, head } }: { pull: PullRequest }) {
  const t = usePullText();
  return (
    <Lines title={t("reviews")}>
      {reviews.map(({ author, verdict, commit, counts }) => (
        <Line key={author} notes={[commit !== head && t("stale"), !counts && t("doesNotCount")]}>
          <span className="min-w-0">{author}</span>
          <Status tone={counts && commit === head ? TONES[verdict] : "neutral"}>
            {t(verdict)}
          </Status>
        </Line>
      ))}
    </Lines>
  );
}

function Unasked({ branch, pull, writable }: Props) {
  const t = usePullText();
  const choice = useChoiceText();
  const own = useMe().id === branch.owner_id && writable;
  return (
    <>
      {own ? (
        <Switch
          label={choice("push_fixes")}
          checked={pull.push_fixes}
          action={(on) => allowFixes(branch, on)}
        />
      ) : (
        pull.push_fixes && <p className="text-xs text-faint">{t("pushesFixes")}</p>
      )}
      {pull.auto_merge && <p className="text-xs text-faint">{t("mergesItself")}</p>}
    </>
  );
}

function Lines({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div className="hidden gap-x-3 text-sm has-[li]:flex max-sm:flex-col">
      <span className="w-16 shrink-0 text-faint">{title}</span>
      <ul aria-label={title} className="flex min-w-0 flex-col gap-1">
        {children}
      </ul>
    </div>
  );
}

function Line({ notes, children }: { notes: (string | false)[]; children: ReactNode }) {
  return (
    <li className="flex flex-wrap content-center items-center gap-x-2.5 wrap-anywhere pointer-coarse:has-[.link]:min-h-10">
      {children}
      <span className="text-xs text-faint empty:hidden">{notes.filter(Boolean).join(" · ")}</span>
    </li>
  );
}
