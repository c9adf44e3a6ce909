/** Under which key a reader's place in a view is kept. Each entry in the browser's history has its own. */
import { useLocation } from "@tanstack/react-router";

export function usePlaceKey(view: string): string {
  const entry = useLocation({ select: ({ state }) => state.__TSR_key });
  return `ally.place.${entry ?? ""}.${view}`;
}
