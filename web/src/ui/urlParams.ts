/** Reading what an address holds, which anyone may have typed. */

/** The router reads `q=404` as a number, and `q=true` as a boolean. */
export function textParam(value: unknown): string | undefined {
  return typeof value === "string" || typeof value === "number" || typeof value === "boolean"
    ? String(value).slice(0, 200) || undefined
    : undefined;
}
