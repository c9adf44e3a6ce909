/** How many pages of a list are wanted, which Back and reload keep. */
import { useTransition } from "react";
import { useViewState } from "./useViewState";

/** Those on the screen stay there while one more loads. `list` tells it from others in its view. */
export function usePages(list: string) {
  const [count = 1, setCount] = useViewState<number>(`pages.${list}`);
  const [busy, startTransition] = useTransition();
  return { count, busy, more: () => startTransition(() => setCount(count + 1)) };
}
