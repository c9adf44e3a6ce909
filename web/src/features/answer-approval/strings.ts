import { defineText } from "@/i18n/text";

export const useApprovalText = defineText("approvals", {
  command: { en: "@{{handle}} wants to run a command", zh: "@{{handle}} 请求运行命令" },
  file_change: { en: "@{{handle}} wants to change files", zh: "@{{handle}} 请求修改文件" },
  question: { en: "@{{handle}} has a question", zh: "@{{handle}} 有问题要问" },
  setup: {
    en: "@{{handle}} needs the project's set-up command",
    zh: "@{{handle}} 需要运行项目的初始化命令",
  },
  settings: {
    en: "@{{handle}} needs your approval of ally.toml",
    zh: "@{{handle}} 需要你批准 ally.toml 中的设置",
  },
  network: { en: "@{{handle}} wants to reach a host", zh: "@{{handle}} 请求访问主机" },
  commandHint: {
    en: "It would run outside the sandbox, with its owner's rights.",
    zh: "该命令将在沙箱之外、以智能体所有者的权限运行。",
  },
  setupHint: {
    en: "It comes from ally.toml, which an agent can edit. Where no sandbox holds it, it has your rights.",
    zh: "该命令来自 ally.toml，智能体也能修改该文件。没有沙箱时，它会以你的权限运行。",
  },
  settingsHint: {
    en: "These settings let agents or Ally do more. An agent can edit that file, so allow only what you want. Your approval lasts while the setting stays there.",
    zh: "这些设置会扩大智能体或 Ally 的权限。智能体也能修改该文件，请只允许你需要的设置。只要设置仍在文件中，批准就一直有效。",
  },
  networkHint: {
    en: "Allowing it once lasts until this run ends.",
    zh: "允许一次后，在本次运行结束前都有效。",
  },
  localHint: {
    en: "This is a service on the agent's own machine. Allowing it once lasts until this run ends.",
    zh: "这是智能体所在机器上的服务。允许一次后，在本次运行结束前都有效。",
  },
  prefixHint: {
    en: "If always allowed, any command that starts like this leaves the sandbox unasked:",
    zh: "如果始终允许，以下列内容开头的命令都无需询问即可在沙箱之外运行：",
  },
  allow: { en: "Allow", zh: "允许" },
  fromSubagent: { en: "Asked by its subagent {{name}}", zh: "由其子智能体 {{name}} 发起" },
  folder: { en: "In {{folder}}", zh: "位于 {{folder}}" },
  waits: { en: "The run waits until {{time}}", zh: "运行会等到 {{time}}" },
  lapses: { en: "Open until {{time}}", zh: "{{time}} 前有效" },
  overdueHint: {
    en: "Nobody answered in time, so this was not done. Allowing it now carries the work on.",
    zh: "无人及时答复，因此该操作没有执行。现在允许，工作就会继续。",
  },
  allowOnce: { en: "Allow once", zh: "允许一次" },
  allowSession: { en: "Allow for this session", zh: "本次会话内允许" },
  allowProject: { en: "Always allow for this project", zh: "在本项目中始终允许" },
  deny: { en: "Deny", zh: "拒绝" },
  answer: { en: "Answer", zh: "回答" },
  dismiss: { en: "Dismiss", zh: "忽略" },
});
