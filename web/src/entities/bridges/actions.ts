/**
 * The requests that set up a bridge, link an account, unbind a group, and retry or discard a failed
 * message.
 */
import { api, ok, type FeishuSetup, type SlackSetup } from "@/api";
import { cache } from "@/sync/cache";
import type { Service } from "./queries";

export const setUpSlack = (body: SlackSetup) =>
  thenReload("slack", ok(api.PUT("/slack", { body })));
export const setUpFeishu = (body: FeishuSetup) =>
  thenReload("feishu", ok(api.PUT("/feishu", { body })));
export const removeBridge = (service: Service) =>
  thenReload(service, ok(api.DELETE(`/${service}`)));
export const createLinkCode = (service: Service) => ok(api.POST(`/${service}/link-codes`));
export const unlink = (service: Service) => thenReload(service, ok(api.DELETE(`/${service}/link`)));

export function unbind(service: Service, binding_id: string) {
  const params = { path: { binding_id } };
  return thenReload(service, ok(api.DELETE(`/${service}/bindings/{binding_id}`, { params })));
}

export function retryFailure(service: Service, delivery_id: string) {
  const params = { path: { delivery_id } };
  return thenReload(service, ok(api.POST(`/${service}/failures/{delivery_id}/retry`, { params })));
}

export function discardFailure(service: Service, delivery_id: string) {
  const params = { path: { delivery_id } };
  return thenReload(service, ok(api.DELETE(`/${service}/failures/{delivery_id}`, { params })));
}

async function thenReload(service: Service, request: Promise<unknown>): Promise<void> {
  await request;
  await cache.invalidateQueries({ queryKey: [service] });
}
