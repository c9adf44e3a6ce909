import { defineText } from "@/i18n/text";

export const useHintText = defineText("hints", {
  context: { en: "{{agents}} can use this as context", zh: "{{agents}} 可以把这条消息用作上下文" },
  noContext: { en: "No agent here can read this", zh: "这里的智能体都读不到这条消息" },
  wakes: { en: "This will wake {{agents}}", zh: "将唤醒 {{agents}}" },
  wakesNot: { en: "This will not wake {{agents}}", zh: "不会唤醒 {{agents}}" },
  rootWithheld: {
    en: "{{agents}} cannot read the message that starts this thread.",
    zh: "{{agents}} 读不到此话题的首条消息。",
  },
  quoteRoot: { en: "Quote it", zh: "引用它" },
  quoteRootAndSend: { en: "Quote it and send", zh: "引用并发送" },
  broadcastQuestion: {
    en: { one: "Wake {{count}} of your agents?", other: "Wake {{count}} of your agents at once?" },
    zh: "同时唤醒你的 {{count}} 个智能体？",
  },
  broadcastToNobody: {
    en: "Send a broadcast that wakes nobody?",
    zh: "这条广播不会唤醒任何智能体，仍要发送？",
  },
  broadcastMeaning: {
    en: "A broadcast wakes only your own agents in this channel, and each may stay silent. It does not wait for a machine that is offline, and it notifies no person.",
    zh: "广播只唤醒你自己在此频道中的智能体，它们可以选择不回复。广播不会等待离线的机器，也不会通知任何人。",
  },
  keepWriting: { en: "Keep writing", zh: "继续编辑" },
  sendBroadcast: { en: "Send broadcast", zh: "发送广播" },
});
