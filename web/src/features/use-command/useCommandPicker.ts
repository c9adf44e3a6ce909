/** Offers the chat commands while a name is being typed, and completes it. */
import { commandName, completions, isCommand } from "@/entities/commands/parse";
import { useCommands } from "@/entities/commands/queries";
import { useSuggestionKeys } from "@/ui/useSuggestionKeys";

export type CommandPickerState = ReturnType<typeof useCommandPicker>;

export function useCommandPicker(text: string, setText: (text: string) => void) {
  const { data: commands = [], isLoading } = useCommands(text);
  const list = useSuggestionKeys({
    typed: text,
    offered: completions(text, commands),
    loading: isLoading && /^.\w*$/.test(text),
    nameOf: ({ name }) => name,
    pick: ({ name }) => setText(`/${name} `),
    isWhole: ({ name }) => name === commandName(text),
  });
  return {
    ...list,
    /** Whether the draft is a command, or the start of one. */
    isCommandDraft: isLoading || list.active !== undefined || isCommand(text, commands),
  };
}
