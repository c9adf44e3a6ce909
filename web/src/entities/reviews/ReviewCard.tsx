/** Shows a review: its verdict, its summary, and its findings, worst first. */
import { CircleAlert, CircleCheck, CircleHelp } from "lucide-react";
import type { Finding, Review, Severity } from "@/api";
import { Badge } from "@/ui/badges";
import { Markdown } from "@/ui/markdown/Markdown";
import type { Tone } from "@/ui/tones";
import { useText } from "./strings";

const TONES: Record<Severity, Tone> = {
  critical: "bad",
  high: "bad",
  medium: "warn",
  low: "neutral",
};

const MARKS = {
  approve: <CircleCheck className="text-good" />,
  request_changes: <CircleAlert className="text-warn" />,
  none: <CircleHelp className="text-faint" />,
};

export default function ReviewCard({ review }: { review: Review }) {
  const t = useText();
  const { summary, findings } = review;
  const verdict = review.verdict ?? "none";
  return (
    <div
      role="group"
      aria-label={t("review")}
      className="my-1 max-w-2xl rounded-xl border bg-sunken"
    >
      <div className="flex flex-col gap-1 px-3 py-2.5">
        <p className="flex items-center gap-2 text-sm font-semibold">
          {MARKS[verdict]}
          {t(verdict)}
          {findings.length > 0 && (
            <span className="font-normal text-faint">
              {t("findings", { count: findings.length })}
            </span>
          )}
        </p>
        {summary && <Markdown text={summary} />}
      </div>
      <ul className="divide-y border-t empty:hidden">
        {findings.map((finding, index) => (
          <FindingRow key={index} finding={finding} />
        ))}
      </ul>
    </div>
  );
}

function FindingRow({ finding }: { finding: Finding }) {
  const t = useText();
  const { severity, title, body, file, first_line, last_line } = finding;
  const lines = [...new Set([first_line, last_line].filter(Boolean))].join("-");
  return (
    <li className="flex flex-col gap-0.5 px-3 py-2.5 wrap-anywhere">
      <p className="flex items-baseline gap-2 text-sm font-medium">
        {severity && <Badge tone={TONES[severity]}>{t(severity)}</Badge>}
        {title}
      </p>
      {file && <p className="font-mono text-xs text-faint">{lines ? `${file}:${lines}` : file}</p>}
      {body && (
        <div className="text-soft *:text-sm">
          <Markdown text={body} />
        </div>
      )}
    </li>
  );
}
