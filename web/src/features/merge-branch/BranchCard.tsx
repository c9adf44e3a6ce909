/** A card with a branch's state, check and conflicts, and the buttons that move it on. */
import { ExternalLink, GitBranch } from "lucide-react";
import type { ReactNode } from "react";
import type { Branch, BranchState, Task } from "@/api";
import { isUnmerged } from "@/entities/branches/choose";
import { useBranches } from "@/entities/branches/queries";
import { useMe } from "@/entities/members/queries";
import { useErrorText } from "@/i18n/errors";
import { Badge, Status } from "@/ui/badges";
import { LineCounts } from "@/ui/LineCounts";
import { Note } from "@/ui/Note";
import { isWebAddress } from "@/ui/OutsideLink";
import type { Tone } from "@/ui/tones";
import { NextStep, OtherSteps } from "./BranchActions";
import { CheckResult } from "./CheckResult";
import { LeftOut } from "./LeftOut";
import { PullRequestPanel } from "./PullRequestPanel";
import { useText } from "./strings";

const TONES: Record<BranchState, Tone> = {
  preparing: "accent",
  open: "neutral",
  merging: "accent",
  conflict: "bad",
  merged: "good",
  discarded: "neutral",
};

interface Props {
  task: Task;
  branch: Branch;
  writable: boolean;
  /** Whether its next step is offered elsewhere on the page, with the task's review. */
  inReview?: boolean;
  /** More buttons, shown first. */
  children?: ReactNode;
}

export function BranchCard({ task, branch, writable, inReview, children }: Props) {
  const t = useText();
  const { name, state, project_name, machine_name, changed_files, pushed, url, check } = branch;
  const onlyInParent = state === "merged" && branch.parent_id && task.delivery !== "merged";
  return (
    <div role="group" aria-label={name} className="flex flex-col gap-3 rounded-xl border p-3.5">
      <div className="flex gap-2.5">
        <GitBranch className="mt-0.5 text-faint" />
        <div className="min-w-0 wrap-anywhere">
          <p className="flex flex-wrap items-center gap-x-2.5">
            <span className="font-mono text-sm font-medium">{name}</span>
            <Status tone={onlyInParent ? "neutral" : TONES[state]}>
              {t(onlyInParent ? "inParent" : state)}
            </Status>
            {pushed && <Badge>{t("pushed")}</Badge>}
          </p>
          <p className="flex flex-wrap items-center gap-x-2.5 text-xs text-faint">
            {[project_name, machine_name, t("files", { count: changed_files })].join(" · ")}
            {changed_files > 0 && <LineCounts {...branch} />}
            {url && isWebAddress(url) && !branch.pull && (
              <a
                href={url}
                target="_blank"
                rel="noreferrer"
                className="aside-link flex items-center gap-1"
              >
                {t("pullRequest")}
                <ExternalLink className="size-3" />
              </a>
            )}
          </p>
        </div>
      </div>
      {check && state !== "merging" && <CheckResult branch={branch} check={check} />}
      <Notes branch={branch} />
      {branch.pull && <PullRequestPanel branch={branch} pull={branch.pull} writable={writable} />}
      <div className="flex flex-wrap gap-2 empty:hidden">
        {children}
        {writable && <NextStep task={task} branch={branch} offered={!inReview} />}
        {writable && <OtherSteps task={task} branch={branch} />}
      </div>
    </div>
  );
}

function Notes({ branch }: { branch: Branch }) {
  const t = useText();
  const describeError = useErrorText();
  const { state, refusal, not_committed, kept } = branch;
  const me = useMe();
  const onItsWay = useBranches(branch.task_id).all.some(
    (own) => own.owner_id === me.id && own.superseded_by === branch.id && own.head !== branch.head,
  );
  const quiet = (text: string) => <p className="text-xs text-faint">{text}</p>;
  return (
    <>
      {state === "merging" && branch.has_check && !branch.parent_id && quiet(t("mergingHint"))}
      {state === "conflict" && <Conflicts files={branch.conflicts} />}
      {state === "open" && refusal && <Note tone="warn" text={describeError(refusal)} />}
      {not_committed && <Note tone="warn" text={t("notCommitted", { why: not_committed })} />}
      <LeftOut branch={branch} />
      {kept && !isUnmerged(branch) && <Note tone="neutral" text={t("kept", { why: kept })} />}
      {state === "open" && branch.parent_id && quiet(t("intoParent"))}
      {state === "open" && !branch.parent_id && onItsWay && quiet(t("onItsWay"))}
    </>
  );
}

function Conflicts({ files }: { files: string[] }) {
  const t = useText();
  return (
    <div className="rounded-md bg-bad-wash px-3 py-2 text-sm wrap-anywhere text-bad">
      <p>{t("conflictHint")}</p>
      <ul className="font-mono text-xs/5">
        {files.map((file) => (
          <li key={file}>{file}</li>
        ))}
      </ul>
    </div>
  );
}
