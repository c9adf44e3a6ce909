/** Under which key a reader's place in a view is kept. Each entry in the browser's history has its own. */
import { useLocation } from "@tanstack/react-router";
import { useStoredState } from "@/sync/storage";

export function useViewKey(view: string): string {
  const entry = useLocation({ select: ({ state }) => state.__TSR_key });
  return `ally.place.${entry ?? ""}.${view}`;
}

/** State that Back and reload keep. */
export function useViewState<Value>(view: string) {
  return useStoredState<Value>(sessionStorage, useViewKey(view));
}
