/** Offers the chat commands while a name is being typed, and completes it. */
import { completions, isCommand, nameTyped } from "@/entities/commands/parse";
import { useCommands } from "@/entities/commands/queries";
import { useSuggestionKeys } from "@/ui/useSuggestionKeys";

export type CommandPicking = ReturnType<typeof useCommandPicker>;

export function useCommandPicker(text: string, setText: (text: string) => void) {
  const { data: commands = [], isLoading } = useCommands(text);
  const list = useSuggestionKeys({
    typed: text,
    offered: completions(text, commands),
    awaited: isLoading && /^.\w*$/.test(text),
    nameOf: ({ name }) => name,
    pick: ({ name }) => setText(`/${name} `),
    isWhole: ({ name }) => name === nameTyped(text),
  });
  return {
    ...list,
    /** Whether the draft is a command, or on its way to being one. */
    commanding: isLoading || list.active !== undefined || isCommand(text, commands),
  };
}
