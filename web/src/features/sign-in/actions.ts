/** The ways in and out. The server keeps the token in a cookie that scripts cannot read. */
import { api, ok, type Joining, type Me, type PasswordSignIn } from "@/api";
import { changeProfile } from "@/features/members/actions";
import { adoptLocale, useLocale } from "@/i18n/locale";
import { forgetPerson } from "@/sync/storage";

export function signIn(body: PasswordSignIn) {
  return ok(api.POST("/sign-in", { body }));
}

export async function signInByLink(code: string): Promise<Me> {
  const { member } = await ok(api.POST("/sign-in/link", { body: { code } }));
  const isNew = !member.has_password && member.timezone === "UTC" && member.language === "en";
  // A zone that the server does not know must not cost the person their one-time link.
  if (isNew) return changeProfile(useLocale.getState()).catch(() => member);
  adoptLocale(member);
  return member;
}

export function join(joining: Joining) {
  return ok(api.POST("/join", { body: { ...useLocale.getState(), ...joining } }));
}

export async function signOut(meId: string): Promise<void> {
  await ok(api.POST("/sign-out", { body: {} }));
  forgetPerson(meId);
  startAfresh("/sign-in");
}

/** A full page load, so that nothing cached for one person is left for the next. */
export function startAfresh(path = "/"): void {
  const url = new URL(path, location.origin);
  location.replace(url.origin === location.origin ? url : "/");
}
