/** Finds the Markdown source of the text that a person has selected in a message. */
import type { Message } from "@/api";

const MARKUP = /[\s*_`~#>|\\[\]-]/;

/**
 * Returns the source of the selection, if it lies in `message`. `row` is any element in its row.
 */
export function selectedExcerpt(message: Message, row: Element): string | undefined {
  const selection = getSelection();
  const ends = [selection?.anchorNode, selection?.focusNode];
  const texts = [...(row.closest("article")?.querySelectorAll(".prose") ?? [])];
  if (!texts.some((text) => ends.every((end) => end && text.contains(end)))) return undefined;
  const sources = message.quoted.length ? message.quoted : [message];
  return sources.map(({ text }) => findExcerpt(text, String(selection))).find(Boolean);
}

/**
 * Finds rendered text in its Markdown source. Rendering drops the markup, and the server accepts
 * only an excerpt that has it.
 */
export function findExcerpt(source: string, selected: string): string | undefined {
  const wanted = selected.trim();
  if (source.includes(wanted)) return wanted || undefined;
  const indexes = source.split("").flatMap((unit, index) => (MARKUP.test(unit) ? [] : index));
  const bare = wanted.replaceAll(new RegExp(MARKUP, "g"), "");
  const start = indexes
    .map((index) => source[index])
    .join("")
    .indexOf(bare);
  const [first, last] = [indexes[start], indexes[start + bare.length - 1]];
  if (!bare || first === undefined || last === undefined) return undefined;
  const opening = /[*_`~]*$/.exec(source.slice(Math.max(first - 3, 0), first))?.[0] ?? "";
  const closing = /^[*_`~]*/.exec(source.slice(last + 1))?.[0] ?? "";
  return opening + source.slice(first, last + 1) + closing;
}
