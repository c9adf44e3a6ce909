/** Loads token use and its cost, and the workspace's prices. */
import { queryOptions } from "@tanstack/react-query";
import { api, ok, type operations } from "@/api";
import { outdatesTranscript } from "@/entities/runs/stepPages";
import { isReconnection, liveQuery } from "@/sync/live";

type Filter = NonNullable<operations["get_usage"]["parameters"]["query"]>;

export function usageQuery(query: Filter) {
  const { run_id } = query;
  return liveQuery({
    queryKey: ["usage", query],
    load: () => ok(api.GET("/usage", { params: { query } })),
    outdatedBy: (frame) =>
      run_id
        ? outdatesTranscript(frame, run_id)
        : isReconnection(frame) || frame.type === "run.updated",
  });
}

export const pricesQuery = queryOptions({
  queryKey: ["usage", "prices"],
  queryFn: async () => (await ok(api.GET("/prices"))).items,
});
