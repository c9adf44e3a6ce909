import { defineText } from "@/i18n/text";

export const useText = defineText("entities/machines", {
  offlineHint: { en: "To connect it, run this there:", zh: "要连接它，请在那台机器上运行：" },
  revokedHint: {
    en: "To use it again, run the line from “Add a machine” there.",
    zh: "如需再次使用，请在那台机器上运行“添加机器”中的命令。",
  },
  install: {
    en: "Not found. Run `ally engine install {{engine}}`",
    zh: "未找到。请运行 `ally engine install {{engine}}`",
  },
  setAcp: {
    en: "Not set. Name its program in `ALLY_ACP_COMMAND`",
    zh: "未设置。请在 `ALLY_ACP_COMMAND` 中指定程序",
  },
  abilities: { en: "What it can do", zh: "支持的功能" },
  can: { en: "Yes:", zh: "支持：" },
  cannot: { en: "No:", zh: "不支持：" },
  loggedIn: { en: "Logged in", zh: "已登录" },
  loggedOut: { en: "Not logged in", zh: "未登录" },
  noEngine: {
    en: "No engine was found. Install Codex, OpenCode or Claude Code there:",
    zh: "未找到引擎。请在那台机器上安装 Codex、OpenCode 或 Claude Code：",
  },
  logIn: {
    en: "{{engine}} needs a login. Run this there:",
    zh: "{{engine}} 需要登录。请在那台机器上运行：",
  },
});

/** The text for each field of `Abilities`. */
export const useAbilityText = defineText("abilities", {
  resumes: { en: "Resumes sessions", zh: "继续会话" },
  forks: { en: "Forks sessions", zh: "创建会话副本" },
  lists_sessions: { en: "Lists the terminal's sessions", zh: "列出终端中的会话" },
  opens_in_terminal: { en: "Opens a session in a terminal", zh: "在终端中打开会话" },
  steers: { en: "Takes messages in mid-turn", zh: "在一轮中途接收消息" },
  sets_effort: { en: "Sets reasoning effort", zh: "设置思考力度" },
  sees_images: { en: "Sees images", zh: "识别图片" },
  has_sandbox: { en: "Runs commands in a sandbox", zh: "在沙箱中运行命令" },
  confines_reads: { en: "Keeps guests to the workdir", zh: "把访客限制在工作目录内" },
  shows_subagents: { en: "Shows its subagents", zh: "显示子智能体" },
  counts_all_tokens: { en: "Counts all its tokens", zh: "统计全部 token" },
});
