/**
 * The requests that sign in, join and sign out. The server keeps the token in a cookie that scripts
 * cannot read.
 */
import {
  api,
  ok,
  type Joining,
  type LinkPreview,
  type Me,
  type PasswordSignIn,
  type SignedIn,
  type Sso,
} from "@/api";
import { changeProfile } from "@/entities/members/actions";
import { setLocale, useLocale } from "@/i18n/locale";
import { clearStoredFor } from "@/sync/storage";

export function signIn(body: PasswordSignIn) {
  return ok(api.POST("/sign-in", { body }));
}

export function previewLink(code: string) {
  return ok(api.POST("/sign-in/link/preview", { body: { code } }));
}

export function signInByLink(code: string, link: LinkPreview): Promise<Me> {
  return redeemLink(link, (switch_account) =>
    ok(api.POST("/sign-in/link", { body: { code, switch_account } })),
  );
}

export function join(joining: Joining, link: LinkPreview): Promise<Me> {
  const body = { ...useLocale.getState(), ...joining };
  return redeemLink(link, (switch_account) =>
    ok(api.POST("/join", { body: { ...body, switch_account } })),
  );
}

/**
 * Signs in with a one-time link. If that signs another person out, their stored drafts are removed.
 */
async function redeemLink(
  { replaces }: LinkPreview,
  send: (switching: boolean) => Promise<SignedIn>,
) {
  const { member } = await send(replaces !== null);
  if (replaces) clearStoredFor(replaces.id);
  return member;
}

/**
 * Saves this browser's language and zone to a new person's profile. For anyone else, it applies the
 * profile's.
 */
export async function syncLocale(member: Me): Promise<Me> {
  const isNew = !member.has_password && member.timezone === "UTC" && member.language === "en";
  // A zone that the server does not know must not cost the person their one-time link.
  if (isNew) return changeProfile(useLocale.getState()).catch(() => member);
  setLocale(member);
  return member;
}

export function confirmTerminal(code: string) {
  return ok(api.POST("/sign-in/terminal/confirm", { body: { code } }));
}

/** Whether a person could sign in again without a new link. */
export function hasWayBack(me: Me, sso: Sso | undefined): boolean {
  return Boolean(sso?.account) || (me.has_password && sso?.passwords !== false);
}

export async function signOut(meId: string): Promise<void> {
  await ok(api.POST("/sign-out", { body: {} }));
  clearStoredFor(meId);
  reloadAt("/sign-in");
}

/**
 * Goes to `path` with a full page load, so that nothing cached for one person is left for the next.
 */
export function reloadAt(path = "/"): void {
  const url = new URL(path, location.origin);
  location.replace(url.origin === location.origin ? url : "/");
}
