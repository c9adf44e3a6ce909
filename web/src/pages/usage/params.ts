/** What the address of the usage page may hold. */
export const SPANS = [7, 30, 90];

export function readUsageTerms(terms: Record<string, unknown>): { days?: number; agent?: string } {
  return {
    days: SPANS.find((span) => span === terms.days),
    agent: typeof terms.agent === "string" ? terms.agent : undefined,
  };
}
