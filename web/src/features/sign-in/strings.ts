import { defineText } from "@/i18n/text";

export const useText = defineText("features/sign-in", {
  handle: { en: "Handle", zh: "用户名" },
  handleHint: {
    en: "How others mention you, as in @lin. Any language works.",
    zh: "别人用它来提及你，例如 @小林。支持任何文字。",
  },
  password: { en: "Password", zh: "密码" },
  passwordHint: { en: "At least 8 characters.", zh: "至少 8 个字符。" },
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
    en: "@{{handle}} has no password, so coming back will take a new sign-in link.",
    zh: "@{{handle}} 还没有密码，再次登录需要新的登录链接。",
  },
  stay: { en: "Stay signed in", zh: "保持登录" },
  switch: { en: "Use the link here", zh: "在此使用该链接" },
  signOut: { en: "Sign out", zh: "退出登录" },
  signOutQuestion: { en: "Sign out without a password?", zh: "尚未设置密码，仍要退出？" },
  signOutConsequence: {
    en: "You have no password yet, so you will need a new sign-in link to come back.",
    zh: "你还没有密码，再次登录需要新的登录链接。",
  },
});
