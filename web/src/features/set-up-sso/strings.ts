import { defineText } from "@/i18n/text";

export const useText = defineText("features/set-up-sso", {
  provider: { en: "OpenID Connect provider", zh: "OpenID Connect 身份提供方" },
  register: {
    en: "Register a web application there with this redirect URI, then enter what it gives you.",
    zh: "请在身份提供方用以下重定向 URI 注册一个 Web 应用，再填入它给出的信息。",
  },
  issuer: { en: "Issuer", zh: "签发方（Issuer）" },
  name: { en: "Name", zh: "名称" },
  nameHint: { en: "For the sign-in button. Optional.", zh: "显示在登录按钮上，可不填。" },
  clientId: { en: "Client id", zh: "客户端 ID" },
  clientSecret: { en: "Client secret", zh: "客户端密钥" },
  secretKept: { en: "Leave it empty to keep the saved one.", zh: "留空则沿用已保存的密钥。" },
  checkAndSave: { en: "Check and save", zh: "检查并保存" },
  saved: { en: "Saved.", zh: "已保存。" },
  admission: { en: "Who may join", zh: "谁可以加入" },
  admissionText: {
    en: "Whoever has an invite, and anyone who matches one of these.",
    zh: "持有邀请的人，以及符合以下任一条件的人。",
  },
  domains: { en: "E-mail domains", zh: "邮箱域名" },
  domainsHint: {
    en: "One on each line. Only an address that the provider has verified counts.",
    zh: "每行一个。只认身份提供方已验证的邮箱。",
  },
  groups: { en: "Groups", zh: "用户组" },
  groupsHint: {
    en: "One on each line, spelled as the provider sends it.",
    zh: "每行一个，须与身份提供方发送的写法一致。",
  },
  groupsClaim: { en: "Claim that lists groups", zh: "列出用户组的声明（claim）" },
  leaving: {
    en: "These are checked at each single sign-on. Someone who leaves stays signed in until you deactivate them under People.",
    zh: "每次单点登录时都会检查这些条件。离开的人仍会保持登录，直到你在“成员”中将其停用。",
  },
  saveRules: { en: "Save rules", zh: "保存规则" },
  passwords: { en: "Passwords", zh: "密码" },
  allowPasswords: { en: "Allow passwords", zh: "允许密码登录" },
  allowPasswordsHint: {
    en: "To turn them off, first link your own account in Settings. Nobody is signed out.",
    zh: "关闭前，请先在“设置”中关联你自己的账号。关闭不会让任何人退出登录。",
  },
  unlinked: {
    en: "Not linked yet: {{handles}}. Without passwords, they must link while still signed in, or get a reset link from you.",
    zh: "尚未关联：{{handles}}。关闭密码后，他们需要趁仍在登录时完成关联，或向你索取重置链接。",
  },
  remove: { en: "Remove", zh: "移除" },
  removeQuestion: { en: "Remove single sign-on?", zh: "移除单点登录？" },
  removeConsequence: {
    en: "Passwords are turned on. Whoever has none must set one while still signed in, or get a reset link from you.",
    zh: "密码登录将开启。没有密码的人需要趁仍在登录时设置密码，或向你索取重置链接。",
  },
});
