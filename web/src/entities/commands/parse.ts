/** Whether a draft is a chat command, by the server's rule. A path such as `/new/a.txt` is not. */
import type { CommandInfo } from "@/api";

const TYPED = /^\s*[/／](\w*)(?:[\s@＠]|$)/;

export function commandName(text: string): string | undefined {
  return TYPED.exec(text)?.[1]?.toLowerCase();
}

export function isCommand(text: string, commands: CommandInfo[]): boolean {
  return commands.some(({ name }) => name === commandName(text));
}

/** Those that the draft could become, while it is nothing but the start of a name. */
export function completions(text: string, commands: CommandInfo[]): CommandInfo[] {
  const start = /^[/／](\w*)$/.exec(text)?.[1]?.toLowerCase();
  return start === undefined ? [] : commands.filter(({ name }) => name.startsWith(start));
}
