import { useText as useMessagesText } from "@/entities/messages/strings";
import { defineText } from "@/i18n/text";

export const useText = defineText("features/read-messages", {
  messages: useMessagesText.phrases.messages,
  new: { en: "New", zh: "新消息" },
  latest: { en: "Jump to latest", zh: "跳到最新" },
  unread: {
    en: { one: "{{count}} new message", other: "{{count}} new messages" },
    zh: "{{count}} 条新消息",
  },
});
