import { useText as useSessionsText } from "@/entities/sessions/strings";
import { defineText } from "@/i18n/text";

export const useText = defineText("features/manage-sessions", {
  sessions: useSessionsText.phrases.sessions,
  new: useSessionsText.phrases.new,
  numbered: { en: "Session {{number}}", zh: "会话 {{number}}" },
  untitled: { en: "Untitled", zh: "未命名" },
  current: { en: "Current", zh: "当前" },
  running: { en: "Running", zh: "运行中" },
  waiting: { en: "Waiting for a person", zh: "等待答复" },
  from_terminal: { en: "From the terminal", zh: "来自终端" },
  from_fork: { en: "A fork", zh: "副本" },
  from_summary: { en: "Started from a summary", zh: "从摘要开始" },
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
});
