/** Reads a search's words and filters from the URL. */
import { textParam } from "@/ui/urlParams";

export interface SearchParams {
  q?: string;
  in?: string;
  from?: string;
  /**
   * The first day, as 2030-01-31 in the reader's zone. `until` is the last, and both are included.
   */
  since?: string;
  until?: string;
}

export function readSearchParams(search: Record<string, unknown>): SearchParams {
  const day = (value: unknown) =>
    typeof value === "string" && /^[12]\d{3}-\d\d-\d\d$/.test(value) && Date.parse(value)
      ? value
      : undefined;
  const { q, from, since, until } = search;
  return {
    q: textParam(q),
    in: textParam(search.in),
    from: textParam(from),
    since: day(since),
    until: day(until),
  };
}
