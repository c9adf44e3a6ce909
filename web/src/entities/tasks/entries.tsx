/** Shows the parts of an entry in a task's history: its task, text, checkpoint or artifact. */
import { useQuery } from "@tanstack/react-query";
import { Package } from "lucide-react";
import type { Message } from "@/api";
import { Attachments } from "@/entities/files/Attachments";
import { useMe, useMembers } from "@/entities/members/queries";
import { Badge } from "@/ui/badges";
import { Markdown } from "@/ui/markdown/Markdown";
import { WithTaskReferences } from "@/ui/markdown/TaskReference";
import { TaskLink } from "./chips";
import { taskByNumberQuery } from "./queries";
import { useArtifactText, useText } from "./strings";

interface Props {
  message: Message;
}

/** A link to the task that a message's entry belongs to. */
export function EntryTask({ message, className }: Props & { className?: string }) {
  const { home_id, entry, kind } = message;
  const task = useQuery(taskByNumberQuery(home_id, entry?.number ?? 0, useMe().id)).data?.[0];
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
      <EntryContent message={message} />
      {lines.map(([name, text = ""]) => (
        <p key={name} className="text-sm wrap-anywhere">
          <span className="me-2 text-faint">{name}</span>
          <WithTaskReferences text={text} />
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

/** An entry's words and files. */
export function EntryContent({ message: { text, mention_ids, attachments } }: Props) {
  const members = useMembers();
  const handles = mention_ids.flatMap((id) => members.get(id)?.handle ?? []);
  return (
    <>
      {text && <Markdown text={text} handles={handles} />}
      <Attachments files={attachments} />
    </>
  );
}
