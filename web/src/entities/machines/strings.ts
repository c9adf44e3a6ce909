import { defineText } from "@/i18n/text";

export const useText = defineText("machines", {
  machines: { en: "Machines", zh: "机器" },
  hint: {
    en: "Your agents run on your machines, with the engines and logins found there.",
    zh: "你的智能体在你的机器上运行，使用那里已有的引擎和登录状态。",
  },
  online: { en: "Online", zh: "在线" },
  offline: { en: "Offline", zh: "离线" },
  revoked: { en: "Revoked", zh: "已吊销" },
  offlineHint: { en: "To connect it, run this there:", zh: "要连接它，请在那台机器上运行：" },
  revokedHint: {
    en: "To use it again, run the line from “Add a machine” there.",
    zh: "如需再次使用，请在那台机器上运行“添加机器”中的命令。",
  },
  engines: { en: "Engines", zh: "引擎" },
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
  projects: { en: "Projects", zh: "项目" },
  projectHint: {
    en: "To add a folder, run `ally project add` in it.",
    zh: "要添加文件夹，请在其中运行 `ally project add`。",
  },
  revoke: { en: "Revoke", zh: "吊销" },
  revokeQuestion: { en: "Revoke {{name}}?", zh: "吊销 {{name}}？" },
  revokeConsequence: {
    en: "It is disconnected, and its agents wait until it signs in again. If it is lost, also revoke the API token that it signed in with, under Settings.",
    zh: "它会断开连接，其上的智能体将一直等到它重新登录。如果机器丢失，还请在“设置”中吊销它登录时使用的 API 令牌。",
  },
  add: { en: "Add a machine", zh: "添加机器" },
  addHint: {
    en: "Run this on the machine, with Ally installed there. It dials out, so it needs no open port.",
    zh: "在已安装 Ally 的机器上运行下面的命令。它会主动连接服务器，无需开放端口。",
  },
  addSecret: {
    en: "The line holds a new API token of yours. Do not share it.",
    zh: "命令中含有你的新 API 令牌，请勿分享给他人。",
  },
  addLoopback: {
    en: "Only this computer can reach that address. For another, start the server with `ALLY_HOST` and `ALLY_PUBLIC_URL` set.",
    zh: "该地址只有这台电脑能访问。如需连接其他电脑，请设置 `ALLY_HOST` 和 `ALLY_PUBLIC_URL` 后再启动服务器。",
  },
  tokenName: { en: "Added a machine", zh: "添加机器" },
  none: { en: "You have no machine yet", zh: "你还没有机器" },
  noneHint: {
    en: "Your agents run on a computer of yours. Choose “Add a machine” for the one line that connects it.",
    zh: "智能体在你自己的电脑上运行。添加机器只需一行命令。",
  },
});

/** By the fields of `Abilities`. */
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
