/** Finds a query's words in a result, as the server does: without case, width or accents. */
const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}\\p{sc=Thai}";
const SPACED = `(?![${UNSPACED}])[\\p{L}\\p{N}]`;
const WORDS = new RegExp(`[${UNSPACED}]+|(?:${SPACED})+`, "gu");
const IS_SPACED = new RegExp(SPACED, "u");
const LEAD_IN = 60;
const LENGTH = 300;

/**
 * Cuts a text around its first match, and splits it into pieces. Those at odd indexes are matches.
 */
export function splitAtMatches(text: string, query: string): string[] {
  const letters = Array.from(text.replaceAll(/\s+/g, " "));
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
      const insideWord = IS_SPACED.test(word) && IS_SPACED.test(text[at - 1] ?? "");
      if (!insideWord) marked.fill(true, owners[at], (owners[at + word.length - 1] ?? 0) + 1);
    }
  }
  return marked;
}

function simplify(text: string): string {
  return text
    .normalize("NFKD")
    .replaceAll(/[\u0300-\u036f]/g, "")
    .toLowerCase();
}
