/** A search as the address holds it. */
export interface Terms {
  q?: string;
  in?: string;
  from?: string;
  /** Calendar days in the reader's zone, as 2030-01-31. Both count. */
  since?: string;
  until?: string;
}

export function readTerms(search: Record<string, unknown>): Terms {
  // The router reads `q=404` as a number.
  const text = (value: unknown) =>
    typeof value === "string" || typeof value === "number" || typeof value === "boolean"
      ? String(value).slice(0, 200) || undefined
      : undefined;
  const day = (value: unknown) =>
    typeof value === "string" && /^[12]\d{3}-\d\d-\d\d$/.test(value) && Date.parse(value)
      ? value
      : undefined;
  const { q, from, since, until } = search;
  return {
    q: text(q),
    in: text(search.in),
    from: text(from),
    since: day(since),
    until: day(until),
  };
}
