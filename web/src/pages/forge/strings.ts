import { defineText } from "@/i18n/text";

export const useText = defineText("pages/forge", {
  forge: { en: "Forge", zh: "代码托管" },
  forgeOf: { en: "Forge of {{name}}", zh: "{{name}} 的代码托管" },
  none: { en: "This project has no forge", zh: "此项目没有代码托管平台" },
  noneHint: {
    en: "Ally follows pull requests on GitHub, Gitea and Forgejo. For one that you host, set `kind` under `[forge]` in ally.toml.",
    zh: "Ally 可以跟进 GitHub、Gitea 和 Forgejo 上的拉取请求。如果是自建平台，请在 ally.toml 的 `[forge]` 下设置 `kind`。",
  },
  tryAgain: { en: "Try again", zh: "重试" },
  waiting: { en: "Waiting for your approval", zh: "等待你批准" },
  waitingHint: {
    en: "These are in ally.toml, and do not count yet. An agent can edit that file, so read them first.",
    zh: "这些设置已写在 ally.toml 中，但尚未生效。智能体可以编辑该文件，请先确认。",
  },
  approve: { en: "Approve these lines", zh: "批准这些设置" },
  changedAgain: {
    en: "The file has changed, so nothing was approved. Read it again.",
    zh: "文件已有变动，因此未批准任何设置。请重新确认。",
  },
  heldUp: { en: "Held up", zh: "受阻的拉取请求" },
  connection: { en: "Connection", zh: "连接" },
  connectionHint: {
    en: "Your login stays on the project's machine. A label and other accounts are set under `[forge]` in ally.toml.",
    zh: "你的登录凭据只保留在项目所在的机器上。标签和其他账号在 ally.toml 的 `[forge]` 下设置。",
  },
  repository: { en: "Repository", zh: "仓库" },
  login: { en: "Signed in as", zh: "登录账号" },
  followed: { en: "Open pull requests followed", zh: "正在跟进的拉取请求" },
  label: { en: "Label that makes an issue a task", zh: "使议题成为任务的标签" },
  read: { en: "Also read", zh: "另外阅读" },
  trust: { en: "Also trusted", zh: "另外信任" },
  choices: { en: "What Ally does there", zh: "Ally 在平台上的行为" },
  choicesHint: {
    en: "Each is saved at once, on the project's machine.",
    zh: "每项更改都会立即保存到项目所在的机器上。",
  },
  locked: {
    en: "{{meaning}} ally.toml turns this on. To turn it off, take {{name}} out of [forge] there.",
    zh: "{{meaning}}此项由 ally.toml 开启。要关闭，请从其中的 [forge] 删除 {{name}}。",
  },
});
