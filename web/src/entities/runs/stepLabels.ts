/** Makes the one-line label of a command or tool call in a transcript. */

// Matches JSON escapes: those of control characters, or else an escaped sign, in the group.
const ESCAPE = /(?:\\[bfnrt]|\\u00[01][\da-f])+|\\(.)/g;

/**
 * Returns a command without the shell that engines wrap it in. Never use it for an approval, which
 * must show everything.
 */
export function commandLabel(command: string): string {
  return /^\S*sh -l?c (['"]?)(.*)\1$/s.exec(command)?.[2] ?? command;
}

/**
 * Returns the string values among a tool's arguments. These may be truncated JSON, or plain text.
 */
export function argumentsLabel(input: string): string {
  const start = input.slice(0, 1000);
  if (!start.startsWith("{")) return start;
  const strings = [...start.matchAll(/"((?:[^"\\]|\\.)*)("\s*:|"|$)/g)];
  return strings
    .filter(([, , end]) => !end?.endsWith(":"))
    .map(([, text = ""]) => text.replaceAll(ESCAPE, (_, sign?: string) => sign ?? " "))
    .join(" · ");
}
