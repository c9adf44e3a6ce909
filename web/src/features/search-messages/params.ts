/** A search as the address holds it. */
import { textParam } from "@/ui/urlParams";

export interface SearchParams {
  q?: string;
  in?: string;
  from?: string;
  /** Calendar days in the reader's zone, as 2030-01-31. Both count. */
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
