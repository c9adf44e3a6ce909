import { defineText } from "@/i18n/text";

export const useText = defineText("pages/allowed", {
  allowed: { en: "Allowed", zh: "已允许" },
  allowedIn: { en: "Allowed in {{name}}", zh: "{{name}} 中已允许的操作" },
  hosts: { en: "Hosts", zh: "主机" },
  hostsHint: {
    en: "Commands in the sandbox reach these without asking.",
    zh: "沙箱中的命令无需询问即可访问这些主机。",
  },
  noHosts: {
    en: "None yet. When a command needs a host, you are asked.",
    zh: "暂无。命令需要访问主机时会询问你。",
  },
  prefixes: { en: "Commands", zh: "命令" },
  prefixesHint: {
    en: "A command that starts with one of these leaves the sandbox without asking.",
    zh: "以这些内容开头的命令无需询问即可在沙箱之外运行。",
  },
  noPrefixes: {
    en: "None yet. When a command needs to leave the sandbox, you are asked.",
    zh: "暂无。命令需要在沙箱之外运行时会询问你。",
  },
  fromSettings: { en: "From ally.toml", zh: "来自 ally.toml" },
  withdraw: { en: "Withdraw", zh: "撤销" },
  withdrawNamed: { en: "Withdraw {{value}}", zh: "撤销 {{value}}" },
  approved: { en: "Approved in ally.toml", zh: "ally.toml 中已批准的设置" },
  approvedHint: {
    en: "To end one, take it out of that file.",
    zh: "要取消某项设置，请把它从该文件中删除。",
  },
  waiting: { en: "Waiting for your approval", zh: "等待你批准" },
  waitingHint: {
    en: "These are in ally.toml, and do not count yet. Run `ally project trust` in the project's folder, or answer when you are asked.",
    zh: "这些设置已写在 ally.toml 中，但尚未生效。请在项目文件夹中运行 `ally project trust`，或在收到询问时答复。",
  },
  unreadable: {
    en: "Nothing in ally.toml counts until it is mended. {{problem}}",
    zh: "修正 ally.toml 之前，其中的设置都不生效。{{problem}}",
  },
});
