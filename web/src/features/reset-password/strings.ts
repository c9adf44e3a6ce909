import { defineText } from "@/i18n/text";

export const useText = defineText("features/reset-password", {
  reset: { en: "Reset password", zh: "重置密码" },
  question: { en: "Reset the password of @{{handle}}?", zh: "重置 @{{handle}} 的密码？" },
  lead: {
    en: "You get a link to send them. Using it sets a new password, and ends:",
    zh: "你会得到一条发给对方的链接。使用该链接将设置新密码，并终止：",
  },
  resetSignIn: { en: "Reset sign-in", zh: "重置登录" },
  questionBySso: { en: "Reset how @{{handle}} signs in?", zh: "重置 @{{handle}} 的登录方式？" },
  leadBySso: {
    en: "You get a link to send them. With it they choose how to sign in, and it ends:",
    zh: "你会得到一条发给对方的链接。对方可用它重新设置登录方式，同时终止：",
  },
  useBySso: {
    en: "Send this link to @{{handle}} alone. Whoever uses it signs in as them from then on.",
    zh: "请只把这条链接发给 @{{handle}}。使用链接的人此后将以其身份登录。",
  },
  account: { en: "The link to their {{name}} account", zh: "与 {{name}} 账号的关联" },
  browsers: {
    en: "The old password, and every browser's sign-in",
    zh: "旧密码，以及所有浏览器的登录",
  },
  tokens: {
    en: "All API tokens, and unused links and invites",
    zh: "所有 API 令牌，以及未使用的链接和邀请",
  },
  machines: {
    en: "Each machine's connection, until `ally login` is run there",
    zh: "每台机器的连接，直到在该机器上重新运行 `ally login`",
  },
  bridges: {
    en: "The links to Slack and Feishu, and the channels mirrored with them",
    zh: "Slack 和飞书账号的关联，以及由其镜像的频道",
  },
  endNow: { en: "End all of these now", zh: "立即终止以上全部" },
  endNowHint: {
    en: "If someone else may have their password or a device of theirs. The link is then their only way in.",
    zh: "适用于对方的密码或设备可能已落入他人之手的情况。此后对方只能通过该链接登录。",
  },
  create: { en: "Create the link", zh: "生成链接" },
  endAndCreate: { en: "Sign out and create the link", zh: "强制退出并生成链接" },
  notEnded: { en: "Nothing has ended yet.", zh: "目前尚未终止任何登录。" },
  ended: {
    en: "@{{handle}} is signed out everywhere.",
    zh: "@{{handle}} 已在所有设备上退出登录。",
  },
  use: {
    en: "Send this link to @{{handle}} alone. Whoever uses it chooses their new password.",
    zh: "请只把这条链接发给 @{{handle}}。使用链接的人可以为其设置新密码。",
  },
});
