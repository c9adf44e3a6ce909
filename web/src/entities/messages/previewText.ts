/** A message as plain text, for lists and dialogs that show only a line or two of it. */
import type { Message } from "@/api";

const LINK = /!?\[([^[\]\n]{1,200})\]\([^()\s]{1,500}\)/g;
// Its one group is inline code, whose signs are no marks.
const MARKS = /^ {0,3}(?:```\w*|#{1,6} |> |\|[-:| ]+$\n?)|^\| | \|$|\*\*|~~|`([^`\n]{1,500})`|`/gm;

/** Drops the commonest Markdown marks. Parsing it all would cost more than a glance is worth. */
export function plain(markdown: string): string {
  return markdown.replaceAll(LINK, "$1").replaceAll(MARKS, "$1").trim();
}

/** Enough of its text to fill a few lines, or else the names of its files. */
export function gistOf({ text, attachments }: Message): string {
  return plain(text.slice(0, 400)) || attachments.map(({ name }) => name).join(", ");
}

/** The end of a text that is still being written, with no line spent on a gap. */
export function tailOf(markdown: string): string {
  return plain(markdown.slice(-2000)).replaceAll(/\n{2,}/g, "\n");
}
