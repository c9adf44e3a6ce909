import { useText as useSignInText } from "@/features/sign-in/strings";
import { defineText } from "@/i18n/text";

export const useText = defineText("pages/sign-in", {
  handle: useSignInText.phrases.handle,
  password: useSignInText.phrases.password,
  linkFailed: useSignInText.phrases.linkFailed,
  continueWith: useSignInText.phrases.continueWith,
  signInTitle: { en: "Sign in to Ally", zh: "登录 Ally" },
  signIn: { en: "Sign in", zh: "登录" },
  noPassword: {
    en: "No password? Open the link that `ally up` prints, or ask an admin for a new one.",
    zh: "没有密码？请打开 `ally up` 输出的链接，或向管理员索取新链接。",
  },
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
  resetBySso: {
    en: "For @{{handle}}, going on ends:",
    zh: "继续后，@{{handle}} 的以下各项将终止：",
  },
  resetSignIn: { en: "Choose how you sign in", zh: "重新设置登录方式" },
  welcomeLink: {
    en: "You are signed in. Link your account to sign in on other devices too.",
    zh: "你已登录。关联账号后，也能在其他设备上登录。",
  },
  continue: useSignInText.phrases.continue,
  linked: { en: "Your account is linked", zh: "账号已关联" },
  linkedText: {
    en: "You can now sign in with it on any device.",
    zh: "现在可以在任何设备上用它登录。",
  },
  ssoFailed: { en: "Single sign-on did not work", zh: "单点登录未成功" },
  goBack: { en: "Go back", zh: "返回" },
  joinWorkspace: { en: "Join {{workspace}}", zh: "加入“{{workspace}}”" },
  newcomer: {
    en: "You are {{account}}. Choose what your team calls you.",
    zh: "你的账号是 {{account}}。请设置你在团队中的称呼。",
  },
  haveAccount: {
    en: "Already a member? Go back, sign in as you used to, and link this account in Settings.",
    zh: "已经是成员？请返回，用原来的方式登录，再在“设置”中关联此账号。",
  },
  terminalTitle: { en: "Sign in a terminal", zh: "登录终端" },
  code: { en: "Code", zh: "代码" },
  codeHint: { en: "The one that `ally login` shows.", zh: "即 `ally login` 显示的代码。" },
  terminalWarning: {
    en: "That terminal will act as @{{handle}} in {{workspace}}, with all your rights. Never enter a code that someone sent you.",
    zh: "该终端将以“{{workspace}}”中 @{{handle}} 的身份操作，拥有你的全部权限。切勿输入别人发给你的代码。",
  },
  confirm: { en: "Confirm", zh: "确认" },
  terminalDone: {
    en: "Confirmed. You can go back to your terminal.",
    zh: "已确认，可以回到终端了。",
  },
  codeMissing: {
    en: "This link is cut short. Open the whole link, with the part after #.",
    zh: "链接不完整。请打开完整链接，包括 # 之后的部分。",
  },
});
