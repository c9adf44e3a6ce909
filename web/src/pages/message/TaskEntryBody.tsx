/** What a message says when it belongs to a task: in its history, its source, or the inbox. */
import { useQuery } from "@tanstack/react-query";
import { Flag, Package } from "lucide-react";
import type { AnnouncementKind, Entry, Message } from "@/api";
import { Attachments } from "@/entities/files/Attachments";
import { useMe, useMembers } from "@/entities/members/queries";
import { TaskLink } from "@/entities/tasks/chips";
import { numberedQuery } from "@/entities/tasks/queries";
import { useAnnouncementText, useArtifactText, useText } from "@/entities/tasks/strings";
import { useSentence } from "@/entities/tasks/useActivitySentence";
import { AnswerDecision } from "@/features/answer-decision/AnswerDecision";
import { Badge } from "@/ui/badges";
import { Markdown } from "@/ui/markdown/Markdown";
import { WithReferences } from "@/ui/markdown/TaskReference";
import type { Tone } from "@/ui/tones";

const TONES: Partial<Record<AnnouncementKind, Tone>> = {
  blocker: "bad",
  decision_request: "warn",
  review_request: "warn",
  completion: "good",
};

interface Props {
  message: Message;
}

export default function EntryBody({ message, entry }: Props & { entry: Entry }) {
  const t = useText();
  const sentence = useSentence(message);
  switch (message.kind) {
    case "announcement":
      return <Announcement message={message} entry={entry} />;
    case "system":
      return <EntryTask message={message} className="max-w-full rounded-lg border px-2.5 py-1.5" />;
    case "artifact":
      return <Artifact message={message} />;
    case "checkpoint":
      return (
        <>
          <p className="flex items-center gap-1.5 py-0.5 text-xs font-medium text-faint">
            <Flag className="size-3.5" />
            {t("checkpoint")}
          </p>
          <Checkpoint message={message} />
        </>
      );
    default:
      return (
        <>
          <p className="text-sm font-medium text-soft">{sentence}</p>
          <Words message={message} />
        </>
      );
  }
}

/** The task that a message's entry names. */
export function EntryTask({ message, className }: Props & { className?: string }) {
  const { home_id, entry, kind } = message;
  const task = useQuery(numberedQuery(home_id, entry?.number ?? 0, useMe().id)).data?.[0];
  const activityId = kind === "announcement" ? entry?.linked_id : undefined;
  return task && <TaskLink task={task} entry={activityId ?? undefined} className={className} />;
}

export function Checkpoint({ message }: Props) {
  const t = useText();
  const lines = [
    [t("focus"), message.entry?.focus],
    [t("nextStep"), message.entry?.next_step],
  ].filter(([, text]) => text);
  return (
    <div>
      <Words message={message} />
      {lines.map(([name, text = ""]) => (
        <p key={name} className="text-sm wrap-anywhere">
          <span className="me-2 text-faint">{name}</span>
          <WithReferences text={text} />
        </p>
      ))}
    </div>
  );
}

export function Artifact({ message: { entry, text, attachments } }: Props) {
  const kindText = useArtifactText();
  const [url] = entry?.urls ?? [];
  return (
    <>
      <p className="flex items-center gap-2 py-0.5 text-sm">
        <Package className="text-faint" />
        <span className="min-w-0 font-medium wrap-anywhere">
          {url ? (
            <a href={url} target="_blank" rel="noreferrer" className="reach link">
              {text}
            </a>
          ) : (
            text
          )}
        </span>
        {entry?.artifact && <Badge>{kindText(entry.artifact)}</Badge>}
      </p>
      <Attachments files={attachments} />
    </>
  );
}

function Announcement({ message, entry }: Props & { entry: Entry }) {
  const kindText = useAnnouncementText();
  const kind = entry.announcement ?? "milestone";
  return (
    <div className="my-1 flex max-w-xl flex-col gap-1.5 rounded-xl border bg-sunken px-3 py-2.5">
      <div className="flex min-h-5 items-center gap-2">
        <Badge tone={TONES[kind]}>{kindText(kind)}</Badge>
        <EntryTask message={message} />
      </div>
      <Words message={message} />
      {kind === "decision_request" && <AnswerDecision request={message} taskId={entry.task_id} />}
    </div>
  );
}

function Words({ message: { text, mention_ids } }: Props) {
  const members = useMembers();
  const handles = mention_ids.flatMap((id) => members.get(id)?.handle ?? []);
  return text && <Markdown text={text} handles={handles} />;
}
