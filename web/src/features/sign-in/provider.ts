/**
 * Leaving for the single sign-on provider, and coming back. The attempt's secret waits in this tab's
 * storage and not in a cookie, which a preview on another port could set.
 */
import { api, ok, type SsoJoining, type SsoStart, type SsoStarted } from "@/api";
import { useLocale } from "@/i18n/locale";
import { readStored, writeStored } from "@/sync/storage";

const KEY = "ally.sso";

export interface Departure {
  attempt: string;
  /** The path to go on to. */
  next?: string;
  /** The path to start again from, which for an invite holds its code. */
  from: string;
  /** Whom the person has agreed to sign out of this browser. */
  replacesId?: string;
}

type Plan = Partial<Omit<Departure, "attempt">>;

export async function leaveToSignIn(body: SsoStart, plan: Plan): Promise<void> {
  leave(await ok(api.POST("/sso/start", { body })), plan);
}

export async function leaveToLink(next: string): Promise<void> {
  leave(await ok(api.POST("/me/sso", { body: {} })), { next, from: "/settings" });
}

function leave({ url, attempt }: SsoStarted, plan: Plan): void {
  const from = location.href.slice(location.origin.length);
  writeStored(sessionStorage, KEY, { attempt, from, ...plan } satisfies Departure);
  location.assign(url);
}

/** Returns what this tab left with. Without that, the server refuses the return. */
export function readDeparture(): Departure {
  const stored = readStored(sessionStorage, KEY) as Departure | undefined;
  return stored ?? { attempt: "none", from: "/sign-in" };
}

export function forgetDeparture(): void {
  writeStored(sessionStorage, KEY, undefined);
}

export function finishSignIn(attempt: string) {
  return ok(api.POST("/sso/finish", { body: { attempt, url: location.href } }));
}

export function joinBySso(joining: SsoJoining) {
  return ok(api.POST("/sso/join", { body: { ...useLocale.getState(), ...joining } }));
}
