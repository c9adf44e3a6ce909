/** A search as the address holds it. */
import { asText } from "@/ui/urlParams";

export interface Terms {
  q?: string;
  in?: string;
  from?: string;
  /** Calendar days in the reader's zone, as 2030-01-31. Both count. */
  since?: string;
  until?: string;
}

export function readTerms(search: Record<string, unknown>): Terms {
  const day = (value: unknown) =>
    typeof value === "string" && /^[12]\d{3}-\d\d-\d\d$/.test(value) && Date.parse(value)
      ? value
      : undefined;
  const { q, from, since, until } = search;
  return {
    q: asText(q),
    in: asText(search.in),
    from: asText(from),
    since: day(since),
    until: day(until),
  };
}
