/** What needs a person: their inbox, and the threads that they follow. */
import { api, ok, type FollowedThreads, type Inbox } from "@/api";
import { liveQuery } from "@/sync/live";
import { loadPages } from "@/sync/pages";
import { applyToInbox, applyToThreads, outdatesInbox, outdatesThreads } from "./reducers";

export function inboxQuery(meId: string, done = false, pages = 1) {
  return liveQuery({
    queryKey: ["inbox", meId, done, pages],
    load: () =>
      loadPages<Inbox>(pages, (last) =>
        ok(api.GET("/inbox", { params: { query: { done, before: last?.id } } })),
      ),
    apply: (inbox, frame) => applyToInbox(inbox, frame, done),
    outdatedBy: (frame) => outdatesInbox(frame, meId),
  });
}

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
