/** Lists subagents, each indented below its parent. */
import { Link } from "@tanstack/react-router";
import { ChevronRight, CornerDownRight } from "lucide-react";
import type { Subagent, SubagentState } from "@/api";
import { useFormats } from "@/i18n/formats";
import { Badge, Status } from "@/ui/badges";
import type { Tone } from "@/ui/tones";
import { useText } from "./strings";

const TONES: Record<SubagentState, Tone> = {
  idle: "neutral",
  running: "accent",
  waiting_for_approval: "warn",
  failed: "bad",
  complete: "good",
};

// Deeper ones would leave no room on a phone. Their words still give the depth and the parent.
const MAX_INDENT = 5;

interface Props {
  label: string;
  subagents: Subagent[];
  /** All the run's subagents, in which each row looks up its parent. */
  all: Subagent[];
}

export function SubagentRows({ label, subagents, all }: Props) {
  if (subagents.length === 0) return null;
  return (
    <ul aria-label={label} className="divide-y overflow-hidden rounded-lg border">
      {subagents.map((subagent) => {
        const depth = subagent.depth ?? 1;
        return (
          <li key={subagent.id} aria-level={depth}>
            <Link
              to="."
              search={(params) => ({ ...params, subagent: subagent.id, step: undefined })}
              resetScroll={false}
              style={{
                paddingInlineStart: 10 + Math.min(Math.max(depth - 2, 0), MAX_INDENT) * 16,
              }}
              className="flex h-control items-center gap-2 py-1.5 pe-2.5 -outline-offset-2 hover:bg-hover"
            >
              {depth > 1 && <CornerDownRight className="mt-0.5 self-start text-faint" />}
              <SubagentSummary subagent={subagent} all={all} />
              <ChevronRight className="text-faint" />
            </Link>
          </li>
        );
      })}
    </ul>
  );
}

export function SubagentSummary({ subagent, all }: { subagent: Subagent; all: Subagent[] }) {
  const t = useText();
  const formats = useFormats();
  const { name, state, depth, parent_id, archived, in_run, updated_at } = subagent;
  const parent = all.find(({ id }) => id === parent_id);
  const facts = [
    depth === null ? t("unplaced") : t("depth", { depth }),
    parent && t("under", parent),
    !in_run && t("otherRun"),
    formats.recent(updated_at),
  ];
  return (
    <span className="min-w-0 grow wrap-anywhere">
      <span className="flex flex-wrap items-center gap-x-2">
        <span className="text-sm font-medium">{name}</span>
        <Status tone={TONES[state]}>{t(state)}</Status>
        {archived && <Badge>{t("archived")}</Badge>}
      </span>
      <span className="block text-xs text-faint">{facts.filter(Boolean).join(" · ")}</span>
    </span>
  );
}
