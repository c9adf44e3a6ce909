/** One's API tokens. They have no events, so the list is loaded at each visit and each change. */
import { queryOptions } from "@tanstack/react-query";
import { api, items, ok } from "@/api";
import { useTokenNameText } from "@/features/edit-account/strings";
import { cache } from "@/sync/cache";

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

export async function createToken(name: string) {
  const issued = await ok(api.POST("/tokens", { body: { name } }));
  await cache.invalidateQueries(tokensQuery);
  return issued;
}

export async function revokeToken(token_id: string): Promise<void> {
  await ok(api.DELETE("/tokens/{token_id}", { params: { path: { token_id } } }));
  await cache.invalidateQueries(tokensQuery);
}
