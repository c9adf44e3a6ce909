/** Loads the audit log. No event reports a new entry, so it loads again at each visit. */
import { api, ok, type AuditEntry } from "@/api";
import { liveQuery } from "@/sync/live";
import { loadPages } from "@/sync/pages";

export function auditQuery(pages: number) {
  return liveQuery({
    queryKey: ["audit", pages],
    load: () =>
      loadPages<{ items: AuditEntry[]; has_more: boolean }>(pages, (last) =>
        ok(api.GET("/audit", { params: { query: { before: last?.id } } })),
      ),
    transient: true,
  });
}
