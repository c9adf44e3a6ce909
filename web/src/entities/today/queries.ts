/** Loads Today: what needs the signed-in person, what is running, and what has finished. */
import { api, ok } from "@/api";
import { isReconnection, liveQuery } from "@/sync/live";

const CHANGES = /^(inbox|approval|task)\.|^conversation\.member_|^run\.(created|updated)$/;

export const todayQuery = liveQuery({
  queryKey: ["today"],
  load: () => ok(api.GET("/today")),
  outdatedBy: (frame) => isReconnection(frame) || CHANGES.test(frame.type),
});
