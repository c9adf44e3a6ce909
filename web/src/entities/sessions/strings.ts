import { defineText } from "@/i18n/text";

export const useText = defineText("entities/sessions", {
  terminal: { en: "Terminal sessions", zh: "终端会话" },
  sessions: { en: "Sessions", zh: "会话" },
  new: { en: "New session", zh: "新建会话" },
});

/** The text for each `Mode`. */
export const useModeText = defineText("modes", {
  fast: { en: "Fast", zh: "快速" },
  balanced: { en: "Balanced", zh: "均衡" },
  deep: { en: "Deep", zh: "深入" },
  planner: { en: "Planner (read-only)", zh: "规划（只读）" },
  builder: { en: "Builder", zh: "实现" },
  reviewer: { en: "Reviewer (read-only)", zh: "评审（只读）" },
});
