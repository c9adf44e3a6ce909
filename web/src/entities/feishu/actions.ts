/**
 * The requests that set up the Feishu bridge, link an account, unbind a group, and retry or discard
 * a failed message.
 */
import { api, ok, type FeishuSetup } from "@/api";
import { cache } from "@/sync/cache";

export const createLinkCode = () => ok(api.POST("/feishu/link-codes"));
export const setUpBridge = (body: FeishuSetup) => thenReload(ok(api.PUT("/feishu", { body })));
export const removeBridge = () => thenReload(ok(api.DELETE("/feishu")));
export const unlink = () => thenReload(ok(api.DELETE("/feishu/link")));

export function unbind(binding_id: string) {
  const params = { path: { binding_id } };
  return thenReload(ok(api.DELETE("/feishu/bindings/{binding_id}", { params })));
}

export function retryFailure(delivery_id: string) {
  const params = { path: { delivery_id } };
  return thenReload(ok(api.POST("/feishu/failures/{delivery_id}/retry", { params })));
}

export function discardFailure(delivery_id: string) {
  const params = { path: { delivery_id } };
  return thenReload(ok(api.DELETE("/feishu/failures/{delivery_id}", { params })));
}

async function thenReload(request: Promise<unknown>): Promise<void> {
  await request;
  await cache.invalidateQueries({ queryKey: ["feishu"] });
}
