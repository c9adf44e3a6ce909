/** Turns a hook's filter into the text of its form fields, and back. */
import type { HookFilter } from "@/api";

export interface FilterText {
  /** Separated by commas. */
  events: string;
  /** One `path=value` to a line. */
  fields: string;
  unless: string;
}

export function textOfFilter({ events = [], fields = {}, unless = {} }: HookFilter): FilterText {
  return { events: events.join(", "), fields: asLines(fields), unless: asLines(unless) };
}

/** A line without a value keeps an empty one, for the server to refuse. */
export function filterOf({ events, fields, unless }: FilterText): HookFilter {
  return { events: parts(events, /[,，]/), fields: byPath(fields), unless: byPath(unless) };
}

function asLines(conditions: Record<string, string[]>): string {
  return Object.entries(conditions)
    .flatMap(([path, values]) => values.map((value) => `${path}=${value}`))
    .join("\n");
}

function byPath(text: string): Record<string, string[]> {
  const found = new Map<string, string[]>();
  for (const line of parts(text, /\n/)) {
    const [start = "", ...rest] = line.split("=");
    const path = start.trim();
    found.set(path, [...(found.get(path) ?? []), rest.join("=").trim()]);
  }
  return Object.fromEntries(found);
}

function parts(text: string, separator: RegExp): string[] {
  return text
    .split(separator)
    .map((part) => part.trim())
    .filter(Boolean);
}
