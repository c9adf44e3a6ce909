import { defineText } from "@/i18n/text";

export const useText = defineText("features/answer-decision", {
  answer: { en: "Answer", zh: "答复" },
  yourAnswer: { en: "Your answer", zh: "你的答复" },
  howToAnswer: {
    en: "Answer with this button, or in a thread under this message.",
    zh: "用此按钮答复，或在这条消息的话题中答复。",
  },
  sendAsAnswer: { en: "Send as answer", zh: "作为答复发送" },
  sendTo: { en: "Send to @{{handle}}", zh: "发给 @{{handle}}" },
  stillWaits: {
    en: "This woke nobody. @{{handle}} waits for your decision on #{{number}}.",
    zh: "这条消息没有唤醒任何智能体。@{{handle}} 仍在等你对 #{{number}} 做决定。",
  },
  notReached: {
    en: "This woke nobody. Is it for @{{handle}}?",
    zh: "这条消息没有唤醒任何智能体。是发给 @{{handle}} 的吗？",
  },
  settledMeanwhile: {
    en: "This was settled meanwhile. You can still send your answer.",
    zh: "此请求刚被处理。你仍可以发送答复。",
  },
});
