/** Shortens a message to plain text, for lists and dialogs that show only a line or two of it. */
import type { Message } from "@/api";
import { plainText } from "@/ui/markdown/plainText";

/** Returns the start of a message's text, or if it has none, the names of its files. */
export function snippetOf({ text, attachments }: Message): string {
  return plainText(text.slice(0, 400)) || attachments.map(({ name }) => name).join(", ");
}

/** Returns the end of a text that an agent is still writing, without blank lines. */
export function streamingTail(markdown: string): string {
  return plainText(markdown.slice(-2000)).replaceAll(/\n{2,}/g, "\n");
}
