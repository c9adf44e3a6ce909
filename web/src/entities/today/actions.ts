/** Tells the server how far the signed-in person has seen Today. */
import { api, ok } from "@/api";
import { cache } from "@/sync/cache";
import { todayQuery } from "./queries";

/** What has finished stays listed for the rest of this visit. */
export function markSeen(as_of: string) {
  return ok(api.POST("/today/seen", { body: { as_of, clear: false } }));
}

export async function clearFinished(as_of: string): Promise<void> {
  await ok(api.POST("/today/seen", { body: { as_of, clear: true } }));
  await cache.invalidateQueries(todayQuery);
}
