/** Turns a daily or weekly report on and off. */
import { api, ok, type NewSubscription } from "@/api";
import { cache } from "@/sync/cache";
import { subscriptionsQuery } from "./queries";

export async function subscribe(body: NewSubscription): Promise<void> {
  await ok(api.POST("/reports", { body }));
  await cache.invalidateQueries(subscriptionsQuery);
}

export async function unsubscribe(subscription_id: string): Promise<void> {
  await ok(api.DELETE("/reports/{subscription_id}", { params: { path: { subscription_id } } }));
  await cache.invalidateQueries(subscriptionsQuery);
}
