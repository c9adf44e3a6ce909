/** The keys of a list of `Suggestions`, which are pressed in the text box below it. */
import { useId, useState, type KeyboardEvent } from "react";

interface SuggestionSource<Option> {
  /** What the keys did holds only until this changes. */
  typed: string;
  offered: Option[];
  /** Whether the list is still on its way. */
  loading: boolean;
  nameOf: (option: Option) => string;
  pick: (option: Option) => void;
  /** One that needs no completing leaves Enter to the text box. */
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

  /** Whether the key was the list's to handle. If so, it does nothing else. */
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
