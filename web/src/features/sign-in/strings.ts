import { defineText } from "@/i18n/text";

export const useText = defineText("features/sign-in", {
  handle: { en: "Handle", zh: "用户名" },
  handleHint: {
    en: "How others mention you, as in @lin. Any language works.",
    zh: "别人用它来提及你，例如 @小林。支持任何文字。",
  },
  password: { en: "Password", zh: "密码" },
  passwordHint: { en: "At least 8 characters.", zh: "至少 8 个字符。" },
  displayName: { en: "Display name", zh: "显示名称" },
  optional: { en: "Optional.", zh: "可不填。" },
  linkFailed: { en: "This link did not sign you in", zh: "未能通过此链接登录" },
  continue: { en: "Continue to Ally", zh: "继续前往 Ally" },
  switchTitle: { en: "You are signed in as @{{handle}}", zh: "你当前已登录为 @{{handle}}" },
  for_reset: {
    en: "This link resets the password of @{{handle}} in {{workspace}}. Using it signs them out everywhere, and this browser becomes them.",
    zh: "这条链接用于重置“{{workspace}}”中 @{{handle}} 的密码。使用后，对方将在所有设备上退出登录，此浏览器将以对方的身份登录。",
  },
  for_sign_in: {
    en: "This link signs in @{{handle}} in {{workspace}}.",
    zh: "这条链接用于以“{{workspace}}”中 @{{handle}} 的身份登录。",
  },
  for_invite: {
    en: "This link invites a new person to {{workspace}}.",
    zh: "这条链接用于邀请一位新成员加入“{{workspace}}”。",
  },
  switchConsequence: {
    en: "Using it here signs @{{handle}} out of this browser. If you stay, the link still works for whoever it is meant for.",
    zh: "在这里使用它，@{{handle}} 将从此浏览器退出登录。如果保持登录，链接仍可供对方使用。",
  },
  noWayBack: {
    en: "@{{handle}} has no other way in, so coming back will take a new sign-in link.",
    zh: "@{{handle}} 没有其他登录方式，再次登录需要新的登录链接。",
  },
  stay: { en: "Stay signed in", zh: "保持登录" },
  switch: { en: "Use the link here", zh: "在此使用该链接" },
  signOut: { en: "Sign out", zh: "退出登录" },
  signOutUnlinked: { en: "Sign out without linking your account?", zh: "尚未关联账号，仍要退出？" },
  unlinkedConsequence: {
    en: "Passwords are off, so you will need a reset link from an admin to come back.",
    zh: "密码登录已关闭，再次登录需要管理员提供的重置链接。",
  },
  continueWith: { en: "Continue with {{name}}", zh: "通过 {{name}} 继续" },
  orPassword: { en: "or with a password", zh: "或使用密码" },
  sso: { en: "Single sign-on", zh: "单点登录" },
  ssoPurpose: { en: "Sign in with your organisation's account.", zh: "使用所在组织的账号登录。" },
  ssoOnly: {
    en: "Passwords are off in this workspace, so this is how you sign in.",
    zh: "本工作区已关闭密码登录，请用这种方式登录。",
  },
  setUp: { en: "Set up", zh: "配置" },
  manage: { en: "Manage", zh: "管理" },
  linkedAs: { en: "Linked to {{account}}", zh: "已关联 {{account}}" },
  notLinked: { en: "Not linked", zh: "尚未关联" },
  link: { en: "Link my account", zh: "关联我的账号" },
  unlink: { en: "Unlink", zh: "解除关联" },
  unlinkQuestion: { en: "Unlink {{account}}?", zh: "解除与 {{account}} 的关联？" },
  unlinkConsequence: {
    en: "You will sign in with your password. Browsers that are signed in stay so.",
    zh: "之后你将使用密码登录。已登录的浏览器不受影响。",
  },
  signOutQuestion: { en: "Sign out without a password?", zh: "尚未设置密码，仍要退出？" },
  signOutConsequence: {
    en: "You have no password yet, so you will need a new sign-in link to come back.",
    zh: "你还没有密码，再次登录需要新的登录链接。",
  },
});
