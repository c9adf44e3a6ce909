/** Makes text comparable without regard to case or character width. */

/** Returns the form in which names are compared: NFKC and Unicode case folding, as on the server. */
export function caseFold(name: string): string {
  // JavaScript has no case folding. A round trip through upper case does the same, as from ß to ss,
  // except that it would dot the Turkish ı, and keeps the final ς.
  return name
    .normalize("NFKC")
    .replaceAll(/[^ı]+/g, (part) => part.toLowerCase().toUpperCase().toLowerCase())
    .replaceAll("ς", "σ")
    .normalize("NFKC");
}
