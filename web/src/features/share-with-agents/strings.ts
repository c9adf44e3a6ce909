import { useText as useConversationsText } from "@/entities/conversations/strings";
import { defineText } from "@/i18n/text";

export const useText = defineText("features/share-with-agents", {
  shareWithAgents: useConversationsText.phrases.shareWithAgents,
  canRead: { en: "{{agents}} can read this.", zh: "{{agents}} 可以读取这条消息。" },
  cannotRead: { en: "{{agents}} cannot read this.", zh: "{{agents}} 读不到这条消息。" },
  quoteForAgents: { en: "Quote it for your agents", zh: "引用给你的智能体" },
  shareWithAuthor: { en: "Share with @{{handle}} from now on", zh: "从现在起与 @{{handle}} 共享" },
});
