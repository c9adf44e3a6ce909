/** Reads a URL's query parameters, which anyone may have typed. */

/**
 * Returns a parameter as text of limited length. The router reads `q=404` as a number, and `q=true`
 * as a boolean.
 */
export function textParam(value: unknown): string | undefined {
  return typeof value === "string" || typeof value === "number" || typeof value === "boolean"
    ? String(value).slice(0, 200) || undefined
    : undefined;
}
