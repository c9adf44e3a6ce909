/** Keeps an item in a list while a person writes in it, even if someone else has resolved it. */
import { createContext, use, useEffect, useEffectEvent, useState } from "react";

/** Pins an item, and returns the function that unpins it. */
type Pin = () => () => void;

export const PinContext = createContext<Pin | undefined>(undefined);

/**
 * Returns `items`, plus the pinned ones that have left it, at their old indexes. Render each in a
 * `PinContext` with its `pin`.
 */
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
