/** Shows a transcript's steps. A tool call and its result share one row, which expands. */
import {
  Brain,
  ChevronRight,
  FilePen,
  Link,
  SquareTerminal,
  Wrench,
  type LucideIcon,
} from "lucide-react";
import { memo, useState, type ReactNode, type Ref } from "react";
import type { Step, StepKind } from "@/api";
import { useFormats } from "@/i18n/formats";
import { Status } from "@/ui/badges";
import { Code } from "@/ui/Code";
import { CopyButton } from "@/ui/CopyButton";
import { Diff } from "@/ui/Diff";
import { Markdown } from "@/ui/markdown/Markdown";
import { Note } from "@/ui/Note";
import { urlOfStep } from "./links";
import { NoticeRow } from "./NoticeRow";
import { argumentsLabel, commandLabel, toolPhrase } from "./stepLabels";
import { useText } from "./strings";

const ICONS: Partial<Record<StepKind, LucideIcon>> = {
  command: SquareTerminal,
  file_change: FilePen,
  memory: Brain,
};

export function Steps({ steps }: { steps: Step[] }) {
  return (
    <StepList>
      {steps.map((step) => (
        <StepItem key={step.key} step={step} />
      ))}
    </StepList>
  );
}

export function StepList({ children }: { children: ReactNode }) {
  const t = useText();
  return (
    <ol aria-label={t("transcript")} className="flex flex-col gap-2">
      {children}
    </ol>
  );
}

interface StepProps {
  step: Step;
  /** Whether a link to it can be copied. */
  hasLink?: boolean;
  /** Whether the reader has followed a link to it. */
  isLinked?: boolean;
}

export const StepItem = memo(function StepItem(props: StepProps & { ref?: Ref<HTMLLIElement> }) {
  const { ref, ...row } = props;
  if (isSilence(row.step)) return null;
  return (
    <li
      ref={ref}
      tabIndex={-1}
      aria-current={row.isLinked || undefined}
      className="scroll-mt-16 rounded-lg outline-none aria-current:bg-accent-wash aria-current:ring-4 aria-current:ring-accent-wash"
    >
      <StepRow {...row} />
    </li>
  );
});

function isSilence({ kind, output }: Step): boolean {
  return kind === "message" && /^`?\[silent\]`?$/i.test(output.trim());
}

function StepRow(props: StepProps) {
  const { step } = props;
  switch (step.kind) {
    case "prompt":
      return (
        <p className="ms-auto mt-2 w-fit max-w-[90%] rounded-xl bg-selected px-3 py-2 wrap-anywhere whitespace-pre-wrap">
          {step.output.trim()}
        </p>
      );
    case "message":
      return <Markdown text={step.output} />;
    case "reasoning":
      return (
        <div className="text-faint *:text-sm">
          <Markdown text={step.output} />
        </div>
      );
    case "error":
      return <Note tone="bad" text={step.output} />;
    case "notice":
      return <NoticeRow step={step} />;
    default:
      return <Call {...props} />;
  }
}

function Call({ step, hasLink, isLinked }: StepProps) {
  const t = useText();
  const formats = useFormats();
  const [open, setOpen] = useState(false);
  const { kind, state, name, input, changes } = step;
  const Icon = ICONS[kind] ?? Wrench;
  const paths = formats.list(changes.map(({ path }) => path.slice(path.lastIndexOf("/") + 1)));
  const phrase = toolPhrase(name);
  const labels: Partial<Record<StepKind, string>> = {
    file_change: t("edited", { paths }),
    command: commandLabel(input),
    tool: phrase && t(phrase),
    memory: t("memoryGiven"),
  };
  const label = labels[kind] ?? name;
  return (
    <details
      open={isLinked}
      className="group rounded-lg border"
      onToggle={(event) => setOpen(event.currentTarget.open)}
    >
      <summary className="flex h-control items-center gap-2 rounded-lg px-2.5 hover:bg-hover">
        <Icon className="text-faint" />
        <span className="grow truncate font-mono text-xs">
          {label || name || kind}
          {kind === "tool" && <span className="ms-2 text-faint">{argumentsLabel(input)}</span>}
        </span>
        {state === "running" && <Status tone="accent">{t("stepRunning")}</Status>}
        {state === "failed" && <Status tone="bad">{t("stepFailed")}</Status>}
        {state === "declined" && <Status tone="warn">{t("stepDeclined")}</Status>}
        <ChevronRight className="text-faint transition-transform group-open:rotate-90" />
      </summary>
      {open && <CallDetails step={step} hasLink={hasLink} />}
    </details>
  );
}

function CallDetails({ step: { key, kind, input, output, changes }, hasLink }: StepProps) {
  const t = useText();
  return (
    <div className="flex flex-col gap-2 p-2 pt-1">
      {input && <Code code={input} language={kind === "command" ? "bash" : "json"} wrap />}
      {changes.map((change) => (
        <Diff key={change.path} change={change} />
      ))}
      {/* What a command prints is often in columns, which breaking its lines would jumble. */}
      {output && <Code code={output.trimEnd()} wrap={kind !== "command"} capped />}
      {!input && !output && changes.length === 0 && (
        <p className="text-sm text-faint">{t("noDetails")}</p>
      )}
      {hasLink && (
        <CopyButton icon={Link} text={urlOfStep(key)} label={t("copyLink")} className="self-end" />
      )}
    </div>
  );
}
