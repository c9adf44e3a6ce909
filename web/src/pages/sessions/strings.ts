import { useText as useSessionsText } from "@/entities/sessions/strings";
import { defineText } from "@/i18n/text";

export const useText = defineText("pages/sessions", {
  sessions: useSessionsText.phrases.sessions,
  new: useSessionsText.phrases.new,
  sessionsOf: { en: "Sessions of @{{handle}}", zh: "@{{handle}} 的会话" },
  hint: {
    en: "A session is what the agent remembers of a conversation. One is current in each.",
    zh: "会话是智能体对一段对话的记忆。每个对话都有一个当前会话。",
  },
  recent: { en: "Recent", zh: "最近" },
  archived: { en: "Archived", zh: "已归档" },
  showRecent: { en: "Show recent", zh: "查看最近" },
  archivedHint: {
    en: "Restore a session to go on with it.",
    zh: "恢复会话后即可继续使用。",
  },
  showArchived: { en: "Show archived", zh: "查看已归档" },
  none: { en: "No sessions here", zh: "这里没有会话" },
  noneHint: {
    en: "One begins when you message the agent, or run its engine in the project's folder.",
    zh: "给智能体发消息，或在项目文件夹中运行它的引擎，就会开始一个会话。",
  },
  noneArchivedHint: {
    en: "Archive a session from its menu to put it away.",
    zh: "在会话的菜单中选择“归档”即可将它收起。",
  },
  ownerOnly: { en: "Sessions are their owner's", zh: "会话仅所有者可见" },
  ownerOnlyHint: { en: "Choose an agent of your own.", zh: "请选择你自己的智能体。" },
  agents: { en: "Agents", zh: "智能体" },
  terminal: useSessionsText.phrases.terminal,
  terminalHint: {
    en: "What you ran yourself in this project, on any engine.",
    zh: "你在此项目中亲自运行的会话，不限引擎。",
  },
  readTerminal: { en: "Read them", zh: "查看" },
  terminalProblem: {
    en: "Sessions begun in a terminal may be missing. {{why}}",
    zh: "终端里开始的会话可能未列出。{{why}}",
  },
});
