import { defineText } from "@/i18n/text";

export const useText = defineText("pages/machines", {
  machines: { en: "Machines", zh: "机器" },
  hint: {
    en: "Your agents run on your machines, with the engines and logins found there.",
    zh: "你的智能体在你的机器上运行，使用那里已有的引擎和登录状态。",
  },
  online: { en: "Online", zh: "在线" },
  offline: { en: "Offline", zh: "离线" },
  revoked: { en: "Revoked", zh: "已吊销" },
  engines: { en: "Engines", zh: "引擎" },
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
  none: { en: "You have no machine yet", zh: "你还没有机器" },
  noneHint: {
    en: "Your agents run on a computer of yours. Choose “Add a machine” for the one line that connects it.",
    zh: "智能体在你自己的电脑上运行。添加机器只需一行命令。",
  },
});
