/** The modes, as the options of a list. */
import type { Mode } from "@/api";
import { useModeText } from "./strings";

const MODES: Mode[] = ["fast", "balanced", "deep", "planner", "builder", "reviewer"];

/** The first, with an empty value, stands for having none. */
export function useModeOptions(none: string) {
  const t = useModeText();
  return [["", none] as const, ...MODES.map((mode) => [mode, t(mode)] as const)];
}

export function asMode(value: string): Mode | null {
  return MODES.find((mode) => mode === value) ?? null;
}
