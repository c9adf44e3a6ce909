/** Counts how many pages of a list are shown. Back and reload keep the count. */
import { useTransition } from "react";
import { useViewState } from "./useViewState";

/**
 * Returns the count, and `more` to raise it. Shown pages stay while the next loads. `list` tells
 * this list from others in its view.
 */
export function usePages(list: string) {
  const [count = 1, setCount] = useViewState<number>(`pages.${list}`);
  const [busy, startTransition] = useTransition();
  return { count, busy, more: () => startTransition(() => setCount(count + 1)) };
}
