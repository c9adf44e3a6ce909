/**
 * Stores a view's state, such as its scroll position, separately for each entry in the browser's
 * history.
 */
import { useLocation } from "@tanstack/react-router";
import { useStoredState } from "@/sync/storage";

export function useViewKey(view: string): string {
  const entry = useLocation({ select: ({ state }) => state.__TSR_key });
  return `ally.place.${entry ?? ""}.${view}`;
}

/** Like `useState`, but Back and reload keep the value. */
export function useViewState<Value>(view: string) {
  return useStoredState<Value>(sessionStorage, useViewKey(view));
}
