/** A message as plain text, for lists and dialogs that show only a line or two of it. */
import type { Message } from "@/api";
import { plainText } from "@/ui/markdown/plainText";

/** Enough of its text to fill a few lines, or else the names of its files. */
export function snippetOf({ text, attachments }: Message): string {
  return plainText(text.slice(0, 400)) || attachments.map(({ name }) => name).join(", ");
}

/** The end of a text that is still being written, with no line spent on a gap. */
export function streamingTail(markdown: string): string {
  return plainText(markdown.slice(-2000)).replaceAll(/\n{2,}/g, "\n");
}
