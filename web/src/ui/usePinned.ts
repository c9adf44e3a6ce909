/** Keeps an item on the screen while a person writes in it, though another has settled it. */
import { createContext, use, useEffect, useEffectEvent, useState } from "react";

/** Holds the item that it surrounds, and returns the function that lets go. */
type Hold = () => () => void;

export const Holding = createContext<Hold | undefined>(undefined);

/** `items`, with the held ones that have left them in their places. Each goes in a `Holding`. */
export function useHeld<Item extends { id: string }>(items: Item[]) {
  const [held, setHeld] = useState<{ item: Item; index: number }[]>([]);
  const shown = [...items];
  for (const { item, index } of held) {
    if (!shown.some(({ id }) => id === item.id)) shown.splice(index, 0, item);
  }
  return shown.map((item, index) => {
    const hold: Hold = () => {
      const place = { item, index };
      setHeld((all) => [...all, place]);
      return () => setHeld((all) => all.filter((other) => other !== place));
    };
    return { item, hold };
  });
}

export function useHold(writing: boolean): void {
  const hold = use(Holding);
  const take = useEffectEvent(() => hold?.());
  useEffect(() => (writing ? take() : undefined), [writing]);
}
