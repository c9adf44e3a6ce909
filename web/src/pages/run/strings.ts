import { defineText } from "@/i18n/text";

export const useText = defineText("pages/run", {
  steeredInto: {
    en: "It was steered into another run, which replies for both",
    zh: "它已插入另一次运行，由后者一并回复",
  },
  startedFor: { en: "For @{{handle}} · {{time}}", zh: "为 @{{handle}} 运行 · {{time}}" },
  run: { en: "Run", zh: "运行" },
  startedBy: { en: "Woken by @{{handle}} · {{time}}", zh: "由 @{{handle}} 唤醒 · {{time}}" },
  silent: { en: "It chose not to reply.", zh: "它选择了不回复。" },
  noSteps: { en: "Nothing to show yet", zh: "暂无内容" },
  noStepsLive: {
    en: "Steps appear here as the agent takes them.",
    zh: "智能体每执行一步，都会显示在这里。",
  },
  noStepsEnded: {
    en: "The run ended before its first step. Mention the agent to start another.",
    zh: "运行在第一步之前就结束了。再次提及智能体即可重新开始。",
  },
  ownerOnly: { en: "This transcript is its owner's", zh: "运行记录仅所有者可见" },
  ownerOnlyHint: {
    en: "A private agent's work is shown to its owner alone. Its replies are in the conversation.",
    zh: "私有智能体的工作过程只对其所有者显示。它的回复可在对话中查看。",
  },
});
