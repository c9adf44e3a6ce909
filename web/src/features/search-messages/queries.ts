/** Loads the messages that match a search, newest first. */
import { api, ok, type Message } from "@/api";
import { applyToMatches } from "@/entities/messages/reducers";
import { liveQuery } from "@/sync/live";
import { loadPages } from "@/sync/pages";
import { startOfDay } from "./days";
import type { SearchParams } from "./params";

export function searchQuery(params: SearchParams, timezone: string, pages: number) {
  const asked = {
    q: params.q ?? "",
    conversation_id: params.in,
    author_id: params.from,
    since: params.since && startOfDay(params.since, timezone),
    until: params.until && startOfDay(params.until, timezone, 1),
  };
  return liveQuery({
    queryKey: ["search", asked, pages],
    load: () =>
      loadPages<{ items: Message[]; has_more: boolean }>(pages, (last) =>
        ok(api.GET("/search", { params: { query: { ...asked, before: last?.id } } })),
      ),
    apply(found, frame) {
      const items = applyToMatches(found.items, frame);
      return items === found.items ? found : { ...found, items };
    },
    transient: true,
  });
}
