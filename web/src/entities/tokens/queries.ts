/** One's API tokens. They have no events, so the list is loaded at each visit and each change. */
import { queryOptions } from "@tanstack/react-query";
import { api, items } from "@/api";
import { useTokenNameText } from "./strings";

export const tokensQuery = queryOptions({
  queryKey: ["tokens"],
  queryFn: () => items(api.GET("/tokens")),
  staleTime: 0,
});

/** Returns the function that words a token's name. The server's own names are translated. */
export function useTokenName() {
  const t = useTokenNameText();
  return (name: string) => (useTokenNameText.has(name) ? t(name) : name);
}
