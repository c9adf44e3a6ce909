import { defineText } from "@/i18n/text";

export const useText = defineText("features/pick-mention", {
  mentions: { en: "Members to mention", zh: "可提及的成员" },
  agent: { en: "Agent", zh: "智能体" },
  notHere: { en: "Not in this conversation", zh: "不在此对话中" },
  all: { en: "Your agents in this channel", zh: "你在此频道中的智能体" },
  online: { en: "Those of yours that are online", zh: "你在此频道中在线的智能体" },
});
