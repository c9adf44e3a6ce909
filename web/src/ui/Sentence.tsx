/** A sentence of ours or the server's, with its `commands` set as code. */
export function Sentence({ text }: { text: string }) {
  return text.split(/`([^`]+)`/).map((part, index) =>
    index % 2 ? (
      <code key={index} className="inline-block py-0">
        {part}
      </code>
    ) : (
      part
    ),
  );
}
