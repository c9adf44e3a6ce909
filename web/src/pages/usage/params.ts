/** Reads the usage page's filters from the URL. */
export const SPANS = [7, 30, 90];

export function readUsageParams(params: Record<string, unknown>): {
  days?: number;
  agent?: string;
  whose?: "workspace";
} {
  return {
    days: SPANS.find((span) => span === params.days),
    agent: typeof params.agent === "string" ? params.agent : undefined,
    whose: params.whose === "workspace" ? "workspace" : undefined,
  };
}
