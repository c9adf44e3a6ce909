/** Loads a report as it stands now, and the subscriptions to regular ones. Neither has events. */
import { queryOptions } from "@tanstack/react-query";
import { api, items, ok, type Period } from "@/api";

export type ReportSubject = { conversation_id: string } | { project_id: string };

export const subscriptionsQuery = queryOptions({
  queryKey: ["subscriptions"],
  gcTime: 0,
  queryFn: () => items(api.GET("/reports")),
});

export function reportQuery(path: ReportSubject | { task_id: string }, period: Period = "daily") {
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
