/** Makes names comparable. */

/** Names compare without case, after NFKC, as on the server. */
export function caseFold(name: string): string {
  return name.normalize("NFKC").toLowerCase();
}
