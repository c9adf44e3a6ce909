/** Loads a person's inbox. */
import { api, ok, type Inbox } from "@/api";
import { liveQuery } from "@/sync/live";
import { loadPages } from "@/sync/pages";
import { applyToInbox, outdatesInbox } from "./reducers";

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
