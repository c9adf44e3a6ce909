import { useText as useSessionsText } from "@/entities/sessions/strings";
import { defineText } from "@/i18n/text";

export const useText = defineText("pages/terminal", {
  terminal: useSessionsText.phrases.terminal,
  terminalIn: { en: "Terminal sessions in {{name}}", zh: "{{name}} 的终端会话" },
  session: { en: "Terminal session", zh: "终端会话详情" },
  subagent: { en: "Subagent in a terminal", zh: "终端里的子智能体" },
  hint: {
    en: "What you run in Codex, OpenCode or Claude Code, in this project's folder or below it. Only you can read it.",
    zh: "你在此项目文件夹及其子文件夹中用 Codex、OpenCode 或 Claude Code 运行的会话。仅你本人可见。",
  },
  none: { en: "No terminal sessions yet", zh: "还没有终端会话" },
  untitled: { en: "Untitled", zh: "未命名" },
  newest: { en: "These are the latest {{count}}.", zh: "仅显示最近的 {{count}} 个。" },
  unread: {
    en: "Those in {{engine}} could not be read. {{message}}",
    zh: "未能读取 {{engine}} 中的会话。{{message}}",
  },
  refresh: { en: "Refresh", zh: "刷新" },
  earlier: { en: "Show earlier steps", zh: "显示更早的步骤" },
  noSteps: { en: "No steps yet", zh: "还没有步骤" },
  noStepsHint: { en: "Refresh to see what has happened since.", zh: "刷新即可查看最新进展。" },
  readOnly: {
    en: "Reading a session here does not touch it. Secrets that Ally recognises are hidden.",
    zh: "在这里查看不会影响会话。Ally 能识别的密钥已被隐藏。",
  },
});
