/** Keeps an item on the screen while a person writes in it, though another has settled it. */
import { createContext, use, useEffect, useEffectEvent, useState } from "react";

/** Holds the item that it surrounds, and returns the function that lets go. */
type Pin = () => () => void;

export const PinContext = createContext<Pin | undefined>(undefined);

/** `items`, with the held ones that have left them in their places. Each goes in a `Holding`. */
export function usePinned<Item extends { id: string }>(items: Item[]) {
  const [pinned, setPinned] = useState<{ item: Item; index: number }[]>([]);
  const shown = [...items];
  for (const { item, index } of pinned) {
    if (!shown.some(({ id }) => id === item.id)) shown.splice(index, 0, item);
  }
  return shown.map((item, index) => {
    const pin: Pin = () => {
      const entry = { item, index };
      setPinned((all) => [...all, entry]);
      return () => setPinned((all) => all.filter((other) => other !== entry));
    };
    return { item, pin };
  });
}

export function usePinWhile(writing: boolean): void {
  const pin = use(PinContext);
  const take = useEffectEvent(() => pin?.());
  useEffect(() => (writing ? take() : undefined), [writing]);
}
