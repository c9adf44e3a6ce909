/** A command or a tool call in one line, for its folded row. */

// Its one group is a sign that stands for itself. The other escapes are of control characters.
const ESCAPE = /(?:\\[bfnrt]|\\u00[01][\da-f])+|\\(.)/g;

/** Without the shell that engines wrap it in. For a label only, never for an approval. */
export function commandLabel(command: string): string {
  return /^\S*sh -l?c (['"]?)(.*)\1$/s.exec(command)?.[2] ?? command;
}

/** The words among a tool's arguments, which may be JSON that is cut short, or plain text. */
export function argumentsLabel(input: string): string {
  const start = input.slice(0, 1000);
  if (!start.startsWith("{")) return start;
  const strings = [...start.matchAll(/"((?:[^"\\]|\\.)*)("\s*:|"|$)/g)];
  return strings
    .filter(([, , end]) => !end?.endsWith(":"))
    .map(([, text = ""]) => text.replaceAll(ESCAPE, (_, sign?: string) => sign ?? " "))
    .join(" · ");
}
