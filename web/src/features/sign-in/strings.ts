import { defineText } from "@/i18n/text";

export const useText = defineText("sign-in", {
  signInTitle: { en: "Sign in to Ally", zh: "登录 Ally" },
  signIn: { en: "Sign in", zh: "登录" },
  noPassword: {
    en: "No password? Open the link that `ally up` prints, or ask an admin for a new one.",
    zh: "没有密码？请打开 `ally up` 输出的链接，或向管理员索取新链接。",
  },
  handle: { en: "Handle", zh: "用户名" },
  handleHint: {
    en: "How others mention you, as in @lin. Any language works.",
    zh: "别人用它来提及你，例如 @小林。支持任何文字。",
  },
  displayName: { en: "Display name", zh: "显示名称" },
  optional: { en: "Optional.", zh: "可不填。" },
  password: { en: "Password", zh: "密码" },
  passwordHint: { en: "At least 8 characters.", zh: "至少 8 个字符。" },
  workspace: { en: "Workspace", zh: "工作区" },
  workspaceHint: {
    en: "Leave it empty for this server's first workspace.",
    zh: "留空则登录此服务器的第一个工作区。",
  },
  welcomeTitle: { en: "Welcome to Ally", zh: "欢迎使用 Ally" },
  welcomeText: {
    en: "You are signed in. Choose a handle and a password to sign in on other devices too.",
    zh: "你已登录。设置用户名和密码后，也能在其他设备上登录。",
  },
  save: { en: "Save and continue", zh: "保存并继续" },
  skip: { en: "Skip for now", zh: "暂时跳过" },
  linkFailed: { en: "This link did not sign you in", zh: "未能通过此链接登录" },
  continue: { en: "Continue to Ally", zh: "继续前往 Ally" },
  resetTitle: { en: "Choose a new password", zh: "设置新密码" },
  resetEnds: {
    en: "For @{{handle}}, saving it ends:",
    zh: "保存后，@{{handle}} 的以下各项将终止：",
  },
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
  joinTitle: { en: "Join your team on Ally", zh: "在 Ally 上加入团队" },
  joinText: {
    en: "You have been invited. Choose how you sign in.",
    zh: "你已受邀加入，请设置登录方式。",
  },
  join: { en: "Join", zh: "加入" },
  codeMissing: {
    en: "This link is cut short. Open the whole link, with the part after #.",
    zh: "链接不完整。请打开完整链接，包括 # 之后的部分。",
  },
});
