/** Shows one of the app's or the server's sentences, with the parts in backticks set as code. */

/**
 * Matches a part in backticks, with any punctuation after it, which could otherwise start a line.
 */
const COMMAND = /(`[^`]+`[.,:;，。：；、]?)/;

export function TextWithCode({ text }: { text: string }) {
  return text.split(COMMAND).map((part, index) => {
    if (index % 2 === 0) return part;
    const [, command, mark] = part.split("`");
    return (
      <span key={index} className="inline-block">
        <code>{command}</code>
        {mark}
      </span>
    );
  });
}
