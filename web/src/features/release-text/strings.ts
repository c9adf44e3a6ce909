import { defineText } from "@/i18n/text";

export const useText = defineText("features/release-text", {
  withheld: { en: "Withheld from agents", zh: "已扣留，智能体看不到" },
  released: { en: "Withheld, and later released", zh: "曾被扣留，现已放行" },
  release: { en: "Release as a quote", zh: "作为引用放行" },
  releaseQuestion: { en: "Release what {{who}} wrote?", zh: "放行 {{who}} 写的内容？" },
  releaseNow: { en: "Release", zh: "放行" },
  consequence: {
    en: "The task's agent is woken with this text, as the words of {{who}}. If they edit it later, the edit is withheld.",
    zh: "任务的智能体会被唤醒，并以 {{who}} 的名义读到这段文字。之后的修改会再次被扣留。",
  },
  becomesBrief: {
    en: "This text becomes the task's brief, as the words of {{who}}, and the agent starts on it.",
    zh: "这段文字会以 {{who}} 的名义成为任务说明，智能体随即开始处理。",
  },
  trust: { en: "Trust this text", zh: "信任这段文字" },
  trustHint: {
    en: "The agent acts on it with all its permissions, so read all of it first. Otherwise it works as for an untrusted guest.",
    zh: "智能体会以全部权限按它行事，请先通读全文。否则按未受信任的访客对待。",
  },
  sealed: { en: "Have a sealed run read it", zh: "交给密封运行阅读" },
  sealedHint: {
    en: "A sealed run sums it up in a new task, and it stays withheld here.",
    zh: "密封运行会在新任务中概括其内容，这里的文字仍保持扣留。",
  },
});
