import { useText as useSignInText } from "@/features/sign-in/strings";
import { defineText } from "@/i18n/text";

export const useText = defineText("pages/sign-in", {
  handle: useSignInText.phrases.handle,
  password: useSignInText.phrases.password,
  linkFailed: useSignInText.phrases.linkFailed,
  signInTitle: { en: "Sign in to Ally", zh: "登录 Ally" },
  signIn: { en: "Sign in", zh: "登录" },
  noPassword: {
    en: "No password? Open the link that `ally up` prints, or ask an admin for a new one.",
    zh: "没有密码？请打开 `ally up` 输出的链接，或向管理员索取新链接。",
  },
  displayName: { en: "Display name", zh: "显示名称" },
  optional: { en: "Optional.", zh: "可不填。" },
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
  resetTitle: { en: "Choose a new password", zh: "设置新密码" },
  resetEnds: {
    en: "For @{{handle}}, saving it ends:",
    zh: "保存后，@{{handle}} 的以下各项将终止：",
  },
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
