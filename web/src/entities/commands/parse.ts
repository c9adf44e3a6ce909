/**
 * Recognises a chat command in a draft, by the server's rule. A path such as `/new/a.txt` is none.
 */
import type { CommandInfo } from "@/api";
import { AT_SIGNS } from "@/i18n/scripts";

const TYPED = new RegExp(String.raw`^\s*[/／](\w*)(?:\s|$|[${AT_SIGNS}]\S)`);

export function commandName(text: string): string | undefined {
  return TYPED.exec(text)?.[1]?.toLowerCase();
}

export function isCommand(text: string, commands: CommandInfo[]): boolean {
  return commands.some(({ name }) => name === commandName(text));
}

/**
 * Returns the commands that start with the draft, while it holds only a slash and part of a name.
 */
export function completions(text: string, commands: CommandInfo[]): CommandInfo[] {
  const start = /^[/／](\w*)$/.exec(text)?.[1]?.toLowerCase();
  return start === undefined ? [] : commands.filter(({ name }) => name.startsWith(start));
}
