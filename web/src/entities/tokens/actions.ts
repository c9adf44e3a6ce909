/** Creates and revokes API tokens. */
import { api, ok, type NewToken } from "@/api";
import { cache } from "@/sync/cache";
import { tokensQuery } from "./queries";

export async function createToken(body: NewToken) {
  const issued = await ok(api.POST("/tokens", { body }));
  await cache.invalidateQueries(tokensQuery);
  return issued;
}

export async function revokeToken(token_id: string): Promise<void> {
  await ok(api.DELETE("/tokens/{token_id}", { params: { path: { token_id } } }));
  await cache.invalidateQueries(tokensQuery);
}
