/** Reports: one now, and those that come regularly. No event tells of either. */
import { queryOptions } from "@tanstack/react-query";
import { api, items, ok, type NewSubscription, type Period } from "@/api";
import { cache } from "@/sync/cache";

export type Subject = { conversation_id: string } | { project_id: string };

export const subscriptionsQuery = queryOptions({
  queryKey: ["subscriptions"],
  gcTime: 0,
  queryFn: () => items(api.GET("/reports")),
});

export function reportQuery(path: Subject | { task_id: string }, period: Period = "daily") {
  const query = { period };
  return queryOptions({
    queryKey: ["report", path, period],
    gcTime: 0,
    queryFn: () => {
      if ("task_id" in path) return ok(api.GET("/tasks/{task_id}/report", { params: { path } }));
      return "project_id" in path
        ? ok(api.GET("/projects/{project_id}/report", { params: { path, query } }))
        : ok(api.GET("/conversations/{conversation_id}/report", { params: { path, query } }));
    },
  });
}

export async function subscribe(body: NewSubscription): Promise<void> {
  await ok(api.POST("/reports", { body }));
  await cache.invalidateQueries(subscriptionsQuery);
}

export async function unsubscribe(subscription_id: string): Promise<void> {
  await ok(api.DELETE("/reports/{subscription_id}", { params: { path: { subscription_id } } }));
  await cache.invalidateQueries(subscriptionsQuery);
}
