import { useText as useConversationsText } from "@/entities/conversations/strings";
import { defineText } from "@/i18n/text";

export const useText = defineText("pages/channels", {
  channels: useConversationsText.phrases.channels,
  newChannel: useConversationsText.phrases.newChannel,
  archived: useConversationsText.phrases.archived,
  join: useConversationsText.phrases.join,
  findChannel: { en: "Find a channel", zh: "查找频道" },
  noChannel: { en: "No channel matches", zh: "没有匹配的频道" },
  noChannelHint: { en: "Try another word, or create it.", zh: "换个词试试，或者新建一个。" },
  joined: { en: "Joined", zh: "已加入" },
});
