/** How a command or a tool call is shown. What is approved must be what is seen. */

/** Spell out the characters that are invisible, or that reorder the text around them. */
export function revealHidden(text: string): string {
  return text.replace(/(?![\n\t]|\r\n)[\p{Cc}\p{Cf}]/gu, (character) => {
    const code = character.codePointAt(0) ?? 0;
    return `‹U+${code.toString(16).toUpperCase().padStart(4, "0")}›`;
  });
}

/** Without the shell that engines wrap it in. For a label only, never for an approval. */
export function gistOfCommand(command: string): string {
  return /^\S*sh -l?c (['"]?)(.*)\1$/s.exec(command)?.[2] ?? command;
}

/** The words among a tool's arguments, which may be JSON that is cut short, or plain text. */
export function gistOfArguments(input: string): string {
  const start = input.slice(0, 1000);
  if (!start.startsWith("{")) return start;
  const strings = [...start.matchAll(/"((?:[^"\\]|\\.)*)("\s*:|"|$)/g)];
  return strings
    .filter(([, , end]) => !end?.endsWith(":"))
    .map(([, text = ""]) =>
      text.replaceAll(/\\(.)/g, (_, sign: string) => (sign === "n" ? " " : sign)),
    )
    .join(" · ");
}
