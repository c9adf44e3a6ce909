/** Offers the chat commands while a name is being typed, and completes it. */
import { useId, useState, type KeyboardEvent } from "react";
import type { CommandInfo } from "@/api";
import { useCommands } from "./queries";
import { completions, isCommand, nameTyped } from "./typed";

export type CommandPicking = ReturnType<typeof useCommandPicker>;

export function useCommandPicker(text: string, setText: (text: string) => void) {
  const id = useId();
  const { data: commands = [], isLoading } = useCommands(text);
  const [keys, setKeys] = useState({ text, index: 0, dismissed: false });
  if (keys.text !== text) setKeys({ text, index: 0, dismissed: false });
  const options = keys.dismissed ? [] : completions(text, commands);
  const active = options[keys.index];
  const pick = ({ name }: CommandInfo) => setText(`/${name} `);

  function obey({ key, shiftKey, ctrlKey, metaKey }: KeyboardEvent): boolean {
    if (shiftKey || ctrlKey || metaKey) return false;
    // An Enter that was meant to pick must not send half a name while the list is on its way.
    if (!active) return key === "Enter" && isLoading && /^.\w*$/.test(text);
    const step = { ArrowDown: 1, ArrowUp: options.length - 1 }[key];
    if (step !== undefined) setKeys({ ...keys, index: (keys.index + step) % options.length });
    else if (key === "Escape") setKeys({ ...keys, dismissed: true });
    // A whole name needs no completing, so Enter runs it.
    else if (key === "Tab" || (key === "Enter" && active.name !== nameTyped(text))) pick(active);
    else return false;
    return true;
  }

  return {
    id,
    options,
    active,
    pick,
    /** Whether the draft is a command, or on its way to being one. */
    commanding: isLoading || active !== undefined || isCommand(text, commands),
    /** Whether the key was the picker's to handle. If so, it does nothing else. */
    takeKey: (event: KeyboardEvent): boolean => {
      const taken = obey(event);
      if (taken) event.preventDefault();
      return taken;
    },
    boxProps: active && { "aria-controls": id, "aria-activedescendant": `${id}-${active.name}` },
  };
}
