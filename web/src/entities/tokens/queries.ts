/**
 * Loads one's API tokens. They have no events, so the list is loaded at each visit and each change.
 */
import { queryOptions } from "@tanstack/react-query";
import { api, items } from "@/api";
import { useTokenNameText } from "./strings";

export const tokensQuery = queryOptions({
  queryKey: ["tokens"],
  queryFn: () => items(api.GET("/tokens")),
  staleTime: 0,
});

/**
 * Returns a function that gives a token's name for display. The server's own names are translated.
 */
export function useTokenName() {
  const t = useTokenNameText();
  return (name: string) => (useTokenNameText.has(name) ? t(name) : name);
}
