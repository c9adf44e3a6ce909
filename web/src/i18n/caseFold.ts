/** Makes text comparable without regard to case or character width. */

/** Returns the form in which names are compared: NFKC, without case, as on the server. */
export function caseFold(name: string): string {
  return name.normalize("NFKC").toLowerCase();
}
