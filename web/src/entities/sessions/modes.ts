/** Lists the session modes for a select field. */
import type { Mode } from "@/api";
import { useModeText } from "./strings";

const MODES: Mode[] = ["fast", "balanced", "deep", "planner", "builder", "reviewer"];

/** Returns the options. The first has an empty value and the label `none`, for having no mode. */
export function useModeOptions(none: string) {
  const t = useModeText();
  return [["", none] as const, ...MODES.map((mode) => [mode, t(mode)] as const)];
}

export function asMode(value: string): Mode | null {
  return MODES.find((mode) => mode === value) ?? null;
}
