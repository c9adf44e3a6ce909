import { defineText } from "@/i18n/text";

export const useText = defineText("sessions", {
  sessions: { en: "Sessions", zh: "会话" },
  sessionsOf: { en: "Sessions of @{{handle}}", zh: "@{{handle}} 的会话" },
  numbered: { en: "Session {{number}}", zh: "会话 {{number}}" },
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
  untitled: { en: "Untitled", zh: "未命名" },
  current: { en: "Current", zh: "当前" },
  running: { en: "Running", zh: "运行中" },
  waiting: { en: "Waiting for a person", zh: "等待答复" },
  from_terminal: { en: "From the terminal", zh: "来自终端" },
  from_fork: { en: "A fork", zh: "副本" },
  from_summary: { en: "Started from a summary", zh: "从摘要开始" },
  new: { en: "New session", zh: "新建会话" },
  newHint: {
    en: "It begins with your next direct message to @{{handle}}, and is given no earlier one.",
    zh: "它从你给 @{{handle}} 的下一条私信开始，不会带上之前的消息。",
  },
  start: { en: "Start", zh: "开始" },
  save: { en: "Save", zh: "保存" },
  title: { en: "Title", zh: "标题" },
  mode: { en: "Mode", zh: "模式" },
  modeHint: {
    en: "Fast, Balanced and Deep set how hard it thinks. The rest give it a role.",
    zh: "快速、均衡和深入决定思考的力度，其余的赋予它一个角色。",
  },
  defaultMode: { en: "Default mode", zh: "默认模式" },
  agentsMode: { en: "Default: {{mode}}", zh: "默认：{{mode}}" },
  actions: { en: "Actions for session {{number}}", zh: "会话 {{number}} 的操作" },
  resume: { en: "Resume", zh: "继续" },
  resumed: {
    en: "Session {{number}} goes on with your next message.",
    zh: "会话 {{number}} 将从你的下一条消息继续。",
  },
  edit: { en: "Rename, or set its mode", zh: "重命名或设置模式" },
  fork: { en: "Fork", zh: "创建副本" },
  archive: { en: "Archive", zh: "归档" },
  restore: { en: "Restore", zh: "恢复" },
  moveTitle: { en: "Resume session {{number}} elsewhere", zh: "在别处继续会话 {{number}}" },
  move: { en: "Resume elsewhere", zh: "在别处继续" },
  conversation: { en: "Conversation", zh: "对话" },
  nowhereElse: {
    en: "Add @{{handle}} to a channel first. You have no other conversation with it.",
    zh: "请先把 @{{handle}} 添加到一个频道。你和它还没有其他对话。",
  },
  moveQuestion: {
    en: "Take session {{number}} into another conversation?",
    zh: "将会话 {{number}} 带到另一个对话？",
  },
  moveConsequence: {
    en: "What the session knows may reach whoever reads its new conversation.",
    zh: "会话知道的内容，可能被新对话的读者看到。",
  },
  terminal: { en: "Open in a terminal", zh: "在终端中打开" },
  terminalHint: {
    en: "Run this on {{machine}}. The engine's own interface opens, with the whole history.",
    zh: "在 {{machine}} 上运行下面的命令，即可在引擎自己的界面中打开完整的历史。",
  },
  terminalProblem: {
    en: "Sessions begun in a terminal may be missing. {{why}}",
    zh: "终端里开始的会话可能未列出。{{why}}",
  },
});

/** By `Mode`. */
export const useModeText = defineText("modes", {
  fast: { en: "Fast", zh: "快速" },
  balanced: { en: "Balanced", zh: "均衡" },
  deep: { en: "Deep", zh: "深入" },
  planner: { en: "Planner (read-only)", zh: "规划（只读）" },
  builder: { en: "Builder", zh: "实现" },
  reviewer: { en: "Reviewer (read-only)", zh: "评审（只读）" },
});
