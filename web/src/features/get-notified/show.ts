/**
 * Shows an inbox item as a system notification. Both the open app and the service worker use it.
 */
import type { InboxItem, Language, Outsider } from "@/api";
import { KIND_PHRASES } from "@/entities/inbox/kinds";
import { plainText } from "@/ui/markdown/plainText";

/** What the server pushes. No route answers with it, so it is not among the generated types. */
export interface PushPayload extends Pick<InboxItem, "kind" | "message_id"> {
  entry_id: string;
  handle: string;
  outsider?: Outsider | null;
  text: string;
  /** The number and the title of its task, if it has one. */
  task: string;
  language: Language;
}

export function showNotification(
  registration: ServiceWorkerRegistration,
  entry: PushPayload,
): Promise<void> {
  const phrases: Partial<Record<string, Record<Language, string>>> = KIND_PHRASES;
  const heading = (phrases[entry.kind] ?? KIND_PHRASES.other)[entry.language];
  // All but a mention have their buttons in the inbox.
  const path = entry.kind === "mention" && entry.message_id ? `/m/${entry.message_id}` : "/inbox";
  const who = entry.outsider?.name ?? `@${entry.handle}`;
  return registration.showNotification(
    heading.replace("{{who}}", () => who),
    {
      body: [entry.task, plainText(entry.text)].filter(Boolean).join("\n"),
      icon: "/icon-192.png",
      // With one tag, an item that both the app and a push show appears and sounds only once.
      tag: entry.entry_id,
      data: path,
    },
  );
}
