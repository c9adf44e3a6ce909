/** Shows a change to a task as one muted line in its history. */
import { Link } from "@tanstack/react-router";
import type { Message } from "@/api";
import { isForgeText, useWording } from "@/entities/messages/fromForge";
import { snippetOf } from "@/entities/messages/snippet";
import { StatusIcon } from "@/entities/tasks/chips";
import { linkToTask } from "@/entities/tasks/links";
import { useActivitySentence } from "@/entities/tasks/useActivitySentence";
import { useFormats } from "@/i18n/formats";
import { plainText } from "@/ui/markdown/plainText";
import { WithTaskReferences } from "@/ui/markdown/TaskReference";
import { useText } from "./strings";

const TEXT_IN_SENTENCE = [
  "budget_set",
  "merged",
  "model_chosen",
  "provider_changed",
  "pull_merged",
];

export function Activity({ message, inSubtask }: { message: Message; inSubtask: boolean }) {
  const t = useText();
  const formats = useFormats();
  const wordingOf = useWording();
  const { entry, kind, text, created_at } = message;
  // An announcement can be read whole in the source.
  const words = entry?.action === "announced" ? snippetOf(message) : plainText(wordingOf(message));
  const inSentence = TEXT_IN_SENTENCE.includes(entry?.action ?? "");
  return (
    <div className="flex gap-3 px-4 py-1 text-sm text-faint md:px-5">
      <span className="flex h-5 w-8 shrink-0 items-center justify-center">
        {entry?.status ? (
          <StatusIcon status={entry.status} />
        ) : (
          <span className="size-1.5 rounded-full bg-line-strong" />
        )}
      </span>
      <p className="min-w-0 wrap-anywhere">
        {inSubtask && (
          <Link {...linkToTask(message.conversation_id)} className="me-1.5 link">
            #{entry?.number}
          </Link>
        )}
        {useActivitySentence(message)}
        {kind === "activity" && text && !inSentence && (
          <span className="text-soft">
            {" "}
            · <WithTaskReferences text={words} />
          </span>
        )}
        <time dateTime={created_at} className="mx-2 text-xs whitespace-nowrap">
          {formats.recent(created_at)}
        </time>
        {entry?.action === "announced" && entry.linked_id && (
          <Link to="/m/$messageId" params={{ messageId: entry.linked_id }} className="aside-link">
            {t("inSource")}
          </Link>
        )}
      </p>
    </div>
  );
}

export function isActivity(message: Message): boolean {
  return (message.kind === "activity" || message.kind === "brief") && !isForgeText(message);
}
