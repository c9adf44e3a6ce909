import { defineText } from "@/i18n/text";

export const useText = defineText("features/answer-decision", {
  answer: { en: "Answer", zh: "答复" },
  yourAnswer: { en: "Your answer", zh: "你的答复" },
  settledMeanwhile: {
    en: "This was settled meanwhile. You can still send your answer.",
    zh: "此请求刚被处理。你仍可以发送答复。",
  },
});
