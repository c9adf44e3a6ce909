/** Loads the threads that a person follows. */
import { api, ok, type FollowedThreads } from "@/api";
import { liveQuery } from "@/sync/live";
import { loadPages } from "@/sync/pages";
import { applyToThreads, outdatesThreads } from "./reducers";

export function threadsQuery(meId: string, pages = 1) {
  return liveQuery({
    queryKey: ["threads", meId, pages],
    load: () =>
      loadPages<FollowedThreads>(pages, (last) =>
        ok(api.GET("/threads", { params: { query: { before: last?.thread.id } } })),
      ),
    apply: (threads, frame) => applyToThreads(threads, frame, meId),
    outdatedBy: (frame, threads) => outdatesThreads(frame, meId, threads),
  });
}
