/** Tells apart the messages that a forge causes: what people wrote there, and Ally's own notes. */
import type { Message } from "@/api";
import { useErrorText } from "@/i18n/errors";

/** Whether a message holds words that were written on a forge, or sent there by an agent. */
export function isForgeText({ entry }: Message): boolean {
  return entry?.action?.startsWith("forge_") ?? false;
}

/** Returns a function that gives a message's text. A forge's problem is put in the reader's language. */
export function useWording(): (message: Message) => string {
  const describeError = useErrorText();
  return ({ entry, notice, text }) =>
    notice && (entry?.action === "pull_held_up" || notice.startsWith("forge_"))
      ? describeError({ code: notice, message: text })
      : text;
}
