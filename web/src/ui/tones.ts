/** The tones, which are the few meanings that a colour can carry. Text always says the same too. */
export type Tone = "neutral" | "accent" | "good" | "warn" | "bad";

export const TONE_COLOURS: Record<Tone, string> = {
  neutral: "bg-selected text-soft",
  accent: "bg-accent-wash text-accent",
  good: "bg-good-wash text-good",
  warn: "bg-warn-wash text-warn",
  bad: "bg-bad-wash text-bad",
};
