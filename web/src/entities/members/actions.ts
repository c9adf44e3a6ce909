/** The requests that change members. */
import { api, ok, type PasswordChange, type PasswordReset, type ProfileChange } from "@/api";
import { write } from "@/sync/live";

export function changeProfile(body: ProfileChange) {
  return write(ok(api.PATCH("/me", { body })), (data) => ({ type: "me.updated", data }));
}

export function changePassword(body: PasswordChange) {
  const request = api.PUT("/me/password", { body });
  return write(ok(request), (data) => ({ type: "me.updated", data }));
}

export function deactivateMember(member_id: string) {
  const request = api.POST("/members/{member_id}/deactivate", {
    params: { path: { member_id } },
    body: {},
  });
  return write(ok(request), (data) => ({ type: "member.updated", data }));
}

export function reactivateMember(member_id: string) {
  const request = api.POST("/members/{member_id}/reactivate", {
    params: { path: { member_id } },
    body: {},
  });
  return write(ok(request), (data) => ({ type: "member.updated", data }));
}

export function createInvite() {
  return ok(api.POST("/invites", { body: {} }));
}

export function createPhoneLink() {
  return ok(api.POST("/me/phone-links", { body: {} }));
}

export function createPasswordReset(member_id: string, body: PasswordReset) {
  return ok(
    api.POST("/members/{member_id}/password-reset", { params: { path: { member_id } }, body }),
  );
}

export function createWorkspace(name: string) {
  return ok(api.POST("/workspaces", { body: { name } }));
}
