/** One's projects at a glance. */
import { api, items } from "@/api";
import { isReconnection, liveQuery } from "@/sync/live";

const CHANGES = /^(agent|machine|project|schedule|task)\.|^run\.(created|updated)$/;

export const overviewQuery = liveQuery({
  queryKey: ["overview"],
  load: () => items(api.GET("/overview")),
  outdatedBy: (frame) => isReconnection(frame) || CHANGES.test(frame.type),
});
