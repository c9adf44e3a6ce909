/** Loads hooks and their deliveries. */
import { queryOptions } from "@tanstack/react-query";
import { api, ok, type Hook, type HookDelivery } from "@/api";
import { placeInList, type Triggers } from "@/entities/schedules/reducers";
import { liveQuery } from "@/sync/live";
import { loadPages } from "@/sync/pages";

const DELIVERIES_PER_PAGE = 20;

export function hooksQuery(ended: boolean, pages: number) {
  return liveQuery({
    queryKey: ["hooks", ended, pages],
    load: () =>
      loadPages<Triggers<Hook>>(pages, (last) =>
        ok(api.GET("/hooks", { params: { query: { ended, before: last?.id } } })),
      ),
    apply: (page, frame) =>
      frame.type === "hook.created" || frame.type === "hook.updated"
        ? placeInList(page, frame.data, ended)
        : page,
  });
}

export function hookQuery(hook_id: string) {
  return liveQuery({
    queryKey: ["hook", hook_id],
    load: () => ok(api.GET("/hooks/{hook_id}", { params: { path: { hook_id } } })),
    apply: (hook, frame) =>
      frame.type === "hook.updated" && frame.data.id === hook_id ? frame.data : hook,
  });
}

export function deliveriesQuery(hook_id: string, pages: number) {
  return liveQuery({
    queryKey: ["hookDeliveries", hook_id, pages],
    load: () =>
      loadPages<{ items: HookDelivery[]; has_more: boolean }>(pages, (last) => {
        const query = { before: last?.id, limit: DELIVERIES_PER_PAGE };
        return ok(api.GET("/hooks/{hook_id}/deliveries", { params: { path: { hook_id }, query } }));
      }),
    outdatedBy: (frame, page) =>
      (frame.type === "hook.updated" && frame.data.id === hook_id) ||
      (frame.type === "run.updated" && !!page?.items.some(({ run }) => run?.id === frame.data.id)),
  });
}

export function deliveryQuery({ hook_id, id }: HookDelivery) {
  const params = { path: { hook_id, hook_delivery_id: id } };
  return queryOptions({
    queryKey: ["hookDelivery", id],
    gcTime: 0,
    queryFn: () => ok(api.GET("/hooks/{hook_id}/deliveries/{hook_delivery_id}", { params })),
  });
}
