import { defineText } from "@/i18n/text";

export const useText = defineText("features/search-messages", {
  words: { en: "Search messages", zh: "搜索消息" },
  in: { en: "Conversation", zh: "对话" },
  anywhere: { en: "Anywhere", zh: "全部对话" },
  from: { en: "Author", zh: "作者" },
  anyone: { en: "Anyone", zh: "任何人" },
  since: { en: "From", zh: "开始日期" },
  until: { en: "To", zh: "结束日期" },
});
