/** Handles the keys that control a list of `Suggestions` from the text box below it. */
import { useId, useState, type KeyboardEvent } from "react";

interface SuggestionSource<Option> {
  /** The text so far. When it changes, the highlighted option and any dismissal are reset. */
  typed: string;
  offered: Option[];
  /** Whether the options are still loading. */
  loading: boolean;
  nameOf: (option: Option) => string;
  pick: (option: Option) => void;
  /** Whether an option is already typed in full. Enter then goes to the text box. */
  isWhole?: (option: Option) => boolean;
}

export function useSuggestionKeys<Option>(source: SuggestionSource<Option>) {
  const { typed, offered, loading, nameOf, pick, isWhole } = source;
  const id = useId();
  const [keys, setKeys] = useState({ typed, index: 0, dismissed: false });
  if (keys.typed !== typed) setKeys({ typed, index: 0, dismissed: false });
  const options = keys.dismissed ? [] : offered;
  const active = options[keys.index] ?? options[0];

  function handleKey({ key, shiftKey, ctrlKey, metaKey }: KeyboardEvent): boolean {
    if (shiftKey || ctrlKey || metaKey) return false;
    // An Enter that was meant to pick must not send half a name.
    if (!active) return key === "Enter" && loading && !keys.dismissed;
    const step = { ArrowDown: 1, ArrowUp: options.length - 1 }[key];
    if (step !== undefined) setKeys({ ...keys, index: (keys.index + step) % options.length });
    else if (key === "Escape") setKeys({ ...keys, dismissed: true });
    else if (key === "Tab" || (key === "Enter" && !isWhole?.(active))) pick(active);
    else return false;
    return true;
  }

  /**
   * Handles a key that belongs to the list, and returns whether it did. The key then does nothing
   * else.
   */
  function takeKey(event: KeyboardEvent): boolean {
    const taken = handleKey(event);
    if (taken) event.preventDefault();
    return taken;
  }

  const boxProps = active && {
    "aria-controls": id,
    "aria-activedescendant": `${id}-${nameOf(active)}`,
  };
  return { id, options, active, pick, nameOf, takeKey, boxProps };
}
