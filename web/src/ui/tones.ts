/** The few meanings that colour carries. Words always carry them too. */
export type Tone = "neutral" | "accent" | "good" | "warn" | "bad";

export const TONE_COLOURS: Record<Tone, string> = {
  neutral: "bg-selected text-soft",
  accent: "bg-accent-wash text-accent",
  good: "bg-good-wash text-good",
  warn: "bg-warn-wash text-warn",
  bad: "bg-bad-wash text-bad",
};
