/** Marks inbox items as done, or as waiting again. */
import { api, ok } from "@/api";
import { write } from "@/sync/live";

export function markInboxItem(entry_id: string, done: boolean) {
  const request = api.PATCH("/inbox/{entry_id}", {
    params: { path: { entry_id } },
    body: { done },
  });
  return write(ok(request), (data) => ({ type: "inbox.updated", data }));
}

/** Marks the waiting items as done. The server's events then say which those were. */
export function markAllDone() {
  return ok(api.POST("/inbox/done", { body: {} }));
}
