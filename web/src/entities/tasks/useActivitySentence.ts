/** Describes an entry of a task's activity, or a review, in a sentence in the reader's language. */
import type { Entry, Message } from "@/api";
import { useHandles } from "@/entities/members/queries";
import { useFormats } from "@/i18n/formats";
import {
  useActionText,
  useAnnouncementText,
  usePriorityText,
  useProviderText,
  useStatusText,
} from "./strings";

export function useActivitySentence(message: Message): string {
  const { entry, author_id, text } = message;
  const t = useActionText();
  const status = useStatusText();
  const priority = usePriorityText();
  const announcement = useAnnouncementText();
  const provider = useProviderText();
  const handles = useHandles();
  const formats = useFormats();
  if (!entry?.action) return "";
  const key = phraseFor(entry, text);
  return t(useActionText.has(key) ? key : "other", {
    who: message.outsider?.name ?? (author_id ? handles([author_id]) : "Ally"),
    member: handles([entry.member_id ?? ""]),
    status: entry.status ? status(entry.status) : "",
    priority: entry.priority ? priority(entry.priority) : "",
    announcement: entry.announcement ? announcement(entry.announcement) : "",
    provider: provider(useProviderText.has(text) ? text : "usual"),
    files: formats.list(entry.files),
    commit: entry.commit.slice(0, 7),
    text,
    numbers: formats.list(entry.numbers.map((number) => `#${number}`)),
  });
}

function phraseFor({ action, member_id, numbers, files, urls }: Entry, text: string): string {
  if (action === "assigned" && !member_id) return "unassigned";
  if (action === "dependencies_changed" && numbers.length === 0) return "dependencies_cleared";
  if (action === "merge_conflict" && files.length === 0) return "merge_failed";
  if (action === "merge_failed" && files.length > 0) return "merge_refused";
  if (action === "budget_set" && !text) return "budget_cleared";
  if (action === "model_chosen" && !text) return "model_cleared";
  if (action === "pull_merged" && text) return "pull_merged_by";
  // It is in the owner's name, but the entry before it says who merged it on the forge.
  if (action === "merged" && urls.length > 0) return "delivered";
  return action ?? "other";
}
