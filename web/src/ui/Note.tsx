/** A tinted box with one sentence: a refusal, a warning or a remedy. */
import clsx from "clsx";
import { TextWithCode } from "./TextWithCode";
import { TONE_COLOURS, type Tone } from "./tones";

export function Note({ tone, text }: { tone: Tone; text: string }) {
  return (
    <p
      role={tone === "bad" ? "alert" : undefined}
      className={clsx(
        "rounded-md px-3 py-2 text-sm wrap-anywhere whitespace-pre-line",
        TONE_COLOURS[tone],
      )}
    >
      <TextWithCode text={text} />
    </p>
  );
}
