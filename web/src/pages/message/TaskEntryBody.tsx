/**
 * Shows the content of a message that belongs to a task, in its history, its source or the inbox.
 */
import { Flag } from "lucide-react";
import type { AnnouncementKind, Entry, Message } from "@/api";
import { isForgeText, useWording } from "@/entities/messages/fromForge";
import { Artifact, Checkpoint, EntryTask, EntryContent } from "@/entities/tasks/entries";
import { useAnnouncementText } from "@/entities/tasks/strings";
import { useActivitySentence } from "@/entities/tasks/useActivitySentence";
import { AnswerDecision } from "@/features/answer-decision/AnswerDecision";
import { Badge } from "@/ui/badges";
import type { Tone } from "@/ui/tones";
import { ForgeText } from "./ForgeText";
import { useText } from "./strings";

const TONES: Partial<Record<AnnouncementKind, Tone>> = {
  blocker: "bad",
  decision_request: "warn",
  review_request: "warn",
  completion: "good",
};

interface Props {
  message: Message;
}

export default function TaskEntryBody({ message, entry }: Props & { entry: Entry }) {
  const t = useText();
  const sentence = useActivitySentence(message);
  const wordingOf = useWording();
  if (isForgeText(message)) return <ForgeText message={message} entry={entry} />;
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
          <EntryContent message={{ ...message, text: wordingOf(message) }} />
        </>
      );
  }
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
      <EntryContent message={message} />
      {kind === "decision_request" && <AnswerDecision request={message} taskId={entry.task_id} />}
    </div>
  );
}
