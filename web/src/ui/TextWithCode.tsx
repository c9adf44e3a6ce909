/** A sentence of ours or the server's, with its `commands` set as code. */

/** With the mark that follows it, which would otherwise be free to start a line. */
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
