import { useText as useMessagesText } from "@/entities/messages/strings";
import { defineText } from "@/i18n/text";

export const useText = defineText("entities/wakes", {
  inspect: useMessagesText.phrases.inspect,
  sentTo: { en: "Sent to {{agents}}", zh: "已发给 {{agents}}" },
  viewRun: { en: "View run", zh: "查看运行" },
  approveMeaning: {
    en: "Approving quotes the message to your agent, and starts one guest run.",
    zh: "批准后，这条消息会被引用给你的智能体，并启动一次访客运行。",
  },
});

/**
 * A short text on why agents were not woken, for each verdict's reason. "Inspect delivery" shows
 * the full one.
 */
export const useReasonText = defineText("reasons", {
  not_in_conversation: {
    en: "Did not wake {{agents}}: not in this conversation",
    zh: "未唤醒 {{agents}}：不在此对话中",
  },
  not_yours: {
    en: "Did not wake {{agents}}: needs the owner's approval",
    zh: "未唤醒 {{agents}}：需要所有者批准",
  },
  deactivated: { en: "Did not wake {{agents}}: deactivated", zh: "未唤醒 {{agents}}：已停用" },
  machine_offline: {
    en: "Did not wake {{agents}}: machine offline",
    zh: "未唤醒 {{agents}}：机器离线",
  },
  auto_wake_off: {
    en: "Did not wake {{agents}}: auto-wake is off",
    zh: "未唤醒 {{agents}}：自动唤醒已关闭",
  },
  agent_paused: { en: "Did not wake {{agents}}: paused", zh: "未唤醒 {{agents}}：已暂停" },
  chain_paused: {
    en: "Did not wake {{agents}}: the chain is paused",
    zh: "未唤醒 {{agents}}：唤醒链已暂停",
  },
  queue_full: {
    en: "Did not wake {{agents}}: the queue is full",
    zh: "未唤醒 {{agents}}：队列已满",
  },
  other: { en: "Did not wake {{agents}}", zh: "未唤醒 {{agents}}" },
});
