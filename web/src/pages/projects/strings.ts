import { defineText } from "@/i18n/text";

export const useText = defineText("pages/projects", {
  projects: { en: "Projects", zh: "项目" },
  hint: {
    en: "A project is a folder with its own agents and memory. To make one, run `ally setup` in the folder.",
    zh: "项目是拥有自己的智能体和记忆的文件夹。在文件夹中运行 `ally setup` 即可创建。",
  },
  none: { en: "You have no project yet", zh: "你还没有项目" },
  offline: { en: "Offline", zh: "离线" },
  waiting_for_approval: { en: "Waiting for approval", zh: "等待批准" },
  busy: { en: "Busy", zh: "忙碌" },
  blocked: { en: "Blocked", zh: "受阻" },
  idle: { en: "Idle", zh: "空闲" },
  offlineHint: {
    en: "To bring it online, run `ally start` in its folder on {{machine}}.",
    zh: "要让它上线，请在 {{machine}} 上的项目文件夹中运行 `ally start`。",
  },
  noAgentHint: {
    en: "It has no agent. Run `ally setup` in its folder on {{machine}}.",
    zh: "它还没有智能体。请在 {{machine}} 上的项目文件夹中运行 `ally setup`。",
  },
  tokensToday: { en: "{{total}} tokens today", zh: "今日 {{total}} 个 token" },
  nextFiring: { en: "Next scheduled: {{time}}", zh: "下次定时任务：{{time}}" },
  blockedTasks: { en: "Blocked or stalled", zh: "受阻或停滞的任务" },
  memory: { en: "Memory", zh: "记忆" },
  terminal: { en: "Terminal", zh: "终端" },
  allowed: { en: "Allowed", zh: "已允许" },
  forge: { en: "Forge", zh: "代码托管" },
  reports: { en: "Reports", zh: "报告" },
  sessions: { en: "Sessions", zh: "会话" },
  message: { en: "Message", zh: "私信" },
});
