import { useText as useMessagesText } from "@/entities/messages/strings";
import { defineText } from "@/i18n/text";

export const useText = defineText("features/send-message", {
  edit: useMessagesText.phrases.edit,
  send: { en: "Send", zh: "发送" },
  attach: { en: "Attach files", zh: "添加附件" },
  remove: { en: "Remove {{name}}", zh: "移除 {{name}}" },
  uploading: { en: "Uploading {{name}}", zh: "正在上传 {{name}}" },
  drop: { en: "Drop files to attach them", zh: "松开即可添加附件" },
  tasks: { en: "Task options", zh: "任务选项" },
  sentToTask: { en: "Sent to the task.", zh: "已发送到任务。" },
  askAgent: { en: "Ask agent", zh: "询问智能体" },
  asking: { en: "Ask {{name}}", zh: "询问 {{name}}" },
  asked: { en: "Chosen", zh: "已选择" },
  askHint: { en: "Wakes it as a mention would.", zh: "效果与提及相同，会唤醒它。" },
  askNobody: {
    en: "No agent here answers to you. An owner can name you under Share with agents.",
    zh: "这里没有你能唤醒的智能体。所有者可以在“与智能体共享”中指定你。",
  },
  tooLong: {
    en: "A message holds up to {{limit}}. Shorten it, or attach the text as a file.",
    zh: "单条消息最多 {{limit}}。请缩短内容，或改为以文件发送。",
  },
  notSent: { en: "Not sent.", zh: "未发送。" },
  retry: { en: "Retry", zh: "重试" },
  discard: { en: "Discard", zh: "丢弃" },
  confirmBroadcast: { en: "Send broadcast", zh: "发送广播" },
});
