/** Sets and clears the workspace's prices, which change every cost that is shown. */
import { api, ok, type NewPrice } from "@/api";
import { cache } from "@/sync/cache";

export async function setPrice(body: NewPrice) {
  await ok(api.PUT("/prices", { body }));
  await cache.invalidateQueries({ queryKey: ["usage"] });
}

export async function clearPrice(model: string) {
  await ok(api.DELETE("/prices", { params: { query: { model } } }));
  await cache.invalidateQueries({ queryKey: ["usage"] });
}
