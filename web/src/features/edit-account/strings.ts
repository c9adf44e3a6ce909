import { defineText } from "@/i18n/text";

export const useText = defineText("settings", {
  settings: { en: "Settings", zh: "设置" },
  signOut: { en: "Sign out", zh: "退出登录" },
  signOutQuestion: { en: "Sign out without a password?", zh: "尚未设置密码，仍要退出？" },
  signOutConsequence: {
    en: "You have no password yet, so you will need a new sign-in link to come back.",
    zh: "你还没有密码，再次登录需要新的登录链接。",
  },
  profile: { en: "Profile", zh: "个人资料" },
  displayName: { en: "Display name", zh: "显示名称" },
  handle: { en: "Handle", zh: "用户名" },
  timezone: { en: "Time zone", zh: "时区" },
  language: { en: "Language", zh: "语言" },
  save: { en: "Save profile", zh: "保存资料" },
  saved: { en: "Saved.", zh: "已保存。" },
  appearance: { en: "Appearance", zh: "外观" },
  theme: { en: "Theme", zh: "主题" },
  themeHint: { en: "For this browser only.", zh: "仅对此浏览器生效。" },
  system: { en: "Follow the system", zh: "跟随系统" },
  light: { en: "Light", zh: "浅色" },
  dark: { en: "Dark", zh: "深色" },
  password: { en: "Password", zh: "密码" },
  noPassword: {
    en: "You have none yet. Set one to sign in on other devices. Your other browsers will then ask for it.",
    zh: "你还没有密码。设置后即可在其他设备上登录，你的其他浏览器也需要用它重新登录。",
  },
  currentPassword: { en: "Current password", zh: "当前密码" },
  newPassword: { en: "New password", zh: "新密码" },
  passwordHint: { en: "At least 8 characters.", zh: "至少 8 个字符。" },
  setPassword: { en: "Set password", zh: "设置密码" },
  endsBrowsers: {
    en: "A new password signs you out of your other browsers, and stops their notifications.",
    zh: "设置新密码后，你的其他浏览器会退出登录，并停止接收通知。",
  },
  revokeTokens: { en: "Revoke my API tokens too", zh: "同时吊销我的 API 令牌" },
  revokeTokensHint: {
    en: "Do this if someone else may have had your password. Terminals and scripts must then sign in again.",
    zh: "如果密码可能已泄露，请勾选此项。之后终端和脚本需要重新登录。",
  },
  revokeTokensNames: { en: "Your tokens: {{names}}.", zh: "现有令牌：{{names}}。" },
  revokeServerHome: {
    en: "The server's home gets a new one when the server next starts.",
    zh: "服务器主目录会在服务器下次启动时获得新令牌。",
  },
  passwordSet: {
    en: "Your password is set, and your other browsers are signed out.",
    zh: "密码已设置，其他浏览器已退出登录。",
  },
  passwordSetAndRevoked: {
    en: "Your password is set. Your other browsers are signed out, and your tokens revoked.",
    zh: "密码已设置。其他浏览器已退出登录，令牌已吊销。",
  },
  tokens: { en: "API tokens", zh: "API 令牌" },
  tokensHint: {
    en: "Each browser, terminal and script that acts as you has one.",
    zh: "每个以你的身份操作的浏览器、终端和脚本都有一个令牌。",
  },
  newToken: { en: "New token", zh: "新建令牌" },
  tokenName: { en: "What is it for?", zh: "用途" },
  create: { en: "Create", zh: "创建" },
  shownOnce: { en: "Copy it now. It is not shown again.", zh: "请立即复制，之后将不再显示。" },
  thisBrowser: { en: "This browser", zh: "当前浏览器" },
  created: { en: "Created {{time}}", zh: "创建于 {{time}}" },
  revoke: { en: "Revoke", zh: "吊销" },
  revokeQuestion: { en: "Revoke “{{name}}”?", zh: "吊销“{{name}}”？" },
  revokeConsequence: {
    en: "Whatever uses it is signed out at once.",
    zh: "使用它的程序会立即退出登录。",
  },
});

/** By the name that the server stores for a token that it issues unasked. */
export const useTokenNameText = defineText("tokenNames", {
  Browser: { en: "Browser", zh: "浏览器" },
  "Sign-in": { en: "Sign-in", zh: "终端或脚本登录" },
  "Server home": { en: "Server home", zh: "服务器主目录" },
});
