import { defineText } from "@/i18n/text";

export const useSettingsText = defineText("agent-settings", {
  model: { en: "Model", zh: "模型" },
  enginesOwn: { en: "Engine's own", zh: "跟随引擎" },
  engineWarning: {
    en: "One engine cannot resume another's sessions. They start anew, from a summary.",
    zh: "引擎之间无法继续彼此的会话。会话将从摘要重新开始。",
  },
  mode: { en: "Default mode", zh: "默认模式" },
  budget: { en: "Daily token budget", zh: "每日 token 预算" },
  noBudget: { en: "No limit", zh: "不限" },
  memoryReach: { en: "Where it is given memory", zh: "在哪里使用记忆" },
  everywhere: { en: "Wherever you or trusted people ask", zh: "你或受信任的人提问的任何地方" },
  owner_dm: { en: "Only in your DM with it", zh: "仅在你与它的私信中" },
  sealed: { en: "Sealed", zh: "密封运行" },
  sealedHint: {
    en: "For untrusted input: its runs see their attachments, and neither the project nor the network.",
    zh: "用于不可信的输入：它的运行只能看到附件，无法访问项目和网络。",
  },
});
