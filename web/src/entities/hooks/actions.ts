/** The requests that change hooks. */
import { api, ok, type Hook, type HookChange, type HookDelivery, type NewHook } from "@/api";
import { write } from "@/sync/live";

const at = (hook_id: string) => ({ path: { hook_id } });

export function createHook(body: NewHook) {
  return write(ok(api.POST("/hooks", { body })), (data) => ({ type: "hook.created", data }));
}

export function changeHook(id: string, body: HookChange) {
  const request = api.PATCH("/hooks/{hook_id}", { params: at(id), body });
  return write(ok(request), (data) => ({ type: "hook.updated", data }));
}

export function rotateHook(id: string) {
  const request = api.POST("/hooks/{hook_id}/rotate", { params: at(id), body: {} });
  return write(ok(request), (data) => ({ type: "hook.updated", data }));
}

export function cancelHook(hook: Hook) {
  return write(ok(api.DELETE("/hooks/{hook_id}", { params: at(hook.id) })), () => ({
    type: "hook.updated",
    data: { ...hook, state: "cancelled" },
  }));
}

export function replayDelivery({ hook_id, id }: HookDelivery) {
  const params = { path: { hook_id, hook_delivery_id: id } };
  return ok(
    api.POST("/hooks/{hook_id}/deliveries/{hook_delivery_id}/replay", { params, body: {} }),
  );
}
