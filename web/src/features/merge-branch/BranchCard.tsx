/**
 * A card with a branch's state and conflicts, and for its owner, the buttons that merge or push it.
 */
import { ExternalLink, GitBranch } from "lucide-react";
import type { ReactNode } from "react";
import type { Branch, BranchState } from "@/api";
import { useMe } from "@/entities/members/queries";
import { Badge, Status } from "@/ui/badges";
import { LineCounts } from "@/ui/LineCounts";
import { Note } from "@/ui/Note";
import type { Tone } from "@/ui/tones";
import { MergeOrPush } from "./MergeOrPush";
import { useText } from "./strings";

const TONES: Record<BranchState, Tone> = {
  preparing: "accent",
  open: "neutral",
  merging: "accent",
  conflict: "bad",
  merged: "good",
};

interface Props {
  branch: Branch;
  writable: boolean;
  /** More buttons, shown before those that merge or push. */
  children?: ReactNode;
}

export function BranchCard({ branch, writable, children }: Props) {
  const t = useText();
  const me = useMe();
  const { name, state, project_name, machine_name, changed_files, pushed, url, kept } = branch;
  const settled = state !== "preparing" && state !== "merging";
  const canMergeOrPush = writable && branch.owner_id === me.id && changed_files > 0 && settled;
  return (
    <div role="group" aria-label={name} className="flex flex-col gap-3 rounded-xl border p-3.5">
      <div className="flex gap-2.5">
        <GitBranch className="mt-0.5 text-faint" />
        <div className="min-w-0 wrap-anywhere">
          <p className="flex flex-wrap items-center gap-x-2.5">
            <span className="font-mono text-sm font-medium">{name}</span>
            <Status tone={TONES[state]}>{t(state)}</Status>
            {pushed && <Badge>{t("pushed")}</Badge>}
          </p>
          <p className="flex flex-wrap items-center gap-x-2.5 text-xs text-faint">
            {[project_name, machine_name, t("files", { count: changed_files })].join(" · ")}
            {changed_files > 0 && <LineCounts {...branch} />}
            {url && /^https?:\/\//.test(url) && (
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
      {state === "conflict" && <Conflicts files={branch.conflicts} />}
      {kept && <Note tone="neutral" text={t("kept", { why: kept })} />}
      <div className="flex flex-wrap gap-2 empty:hidden">
        {children}
        {canMergeOrPush && <MergeOrPush branch={branch} />}
      </div>
    </div>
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
