/** Marking inbox entries. */
import { api, ok } from "@/api";
import { write } from "@/sync/live";

export function markInboxItem(entry_id: string, done: boolean) {
  const request = api.PATCH("/inbox/{entry_id}", {
    params: { path: { entry_id } },
    body: { done },
  });
  return write(ok(request), (data) => ({ type: "inbox.updated", data }));
}

/** The server says by events which entries that was. */
export function markAllDone() {
  return ok(api.POST("/inbox/done", { body: {} }));
}
