/** The requests that change single sign-on, or one's own link to it. */
import { api, ok, type SsoChange, type SsoSetup } from "@/api";
import { cache } from "@/sync/cache";
import { ssoQuery } from "./queries";

export function setUpSso(body: SsoSetup) {
  return thenReload(ok(api.PUT("/sso", { body })));
}

export function changeSso(body: SsoChange) {
  return thenReload(ok(api.PATCH("/sso", { body })));
}

export function removeSso() {
  return thenReload(ok(api.DELETE("/sso")));
}

export function unlinkAccount() {
  return thenReload(ok(api.DELETE("/me/sso")));
}

async function thenReload(request: Promise<unknown>): Promise<void> {
  await request;
  await cache.invalidateQueries(ssoQuery);
}
