/** Finds a query's words in a result, as the server does: without case, width or accents. */
import { caseFold } from "@/i18n/caseFold";
import { SPACED_LETTER, UNSPACED_LETTER } from "@/i18n/scripts";

const WORDS = new RegExp(`${UNSPACED_LETTER}+|${SPACED_LETTER}+`, "gu");
const IS_SPACED = new RegExp(SPACED_LETTER, "u");
/** A character with the marks that combine with it, those of half-width kana included. */
const LETTER_WITH_MARKS = /.(?:\p{M}|\uff9e|\uff9f)*/gsu;
/** A shorter word of a query matches only whole words. */
const MIN_PREFIX_LENGTH = 3;

const LEAD_IN = 60;
const LENGTH = 300;

/**
 * Cuts a text around its first match, and splits it into pieces. Those at odd indexes are matches.
 */
export function splitAtMatches(text: string, query: string): string[] {
  const letters = text.replaceAll(/\s+/g, " ").match(LETTER_WITH_MARKS) ?? [];
  const marked = markMatches(letters, query);
  const start = Math.max(marked.indexOf(true) - LEAD_IN, 0);
  const end = Math.min(start + LENGTH, letters.length);
  const pieces: string[] = [];
  let piece = start > 0 ? "…" : "";
  for (let at = start; at < end; at++) {
    if (marked[at] !== (pieces.length % 2 === 1)) {
      pieces.push(piece);
      piece = "";
    }
    piece += letters[at] ?? "";
  }
  if (pieces.length % 2 === 1) return [...pieces, piece, end < letters.length ? "…" : ""];
  return [...pieces, end < letters.length ? `${piece}…` : piece];
}

function markMatches(letters: string[], query: string): boolean[] {
  const forms = letters.map(simplify);
  const owners = forms.flatMap((form, index) => form.split("").map(() => index));
  const text = forms.join("");
  const marked = letters.map(() => false);
  const words = simplify(query).match(WORDS) ?? simplify(query).split(/\s+/).filter(Boolean);
  for (const word of words) {
    for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + word.length)) {
      const end = at + word.length;
      const splitsWord =
        IS_SPACED.test(text[at - 1] ?? "") ||
        (word.length < MIN_PREFIX_LENGTH && IS_SPACED.test(text[end] ?? ""));
      if (!(IS_SPACED.test(word) && splitsWord))
        marked.fill(true, owners[at], (owners[end - 1] ?? 0) + 1);
    }
  }
  return marked;
}

/** Removes case, width, accents and the selectors of emoji. */
function simplify(text: string): string {
  return caseFold(text)
    .normalize("NFD")
    .replaceAll(/[\u0300-\u036f]|\ufe0e|\ufe0f/g, "")
    .normalize("NFC");
}
