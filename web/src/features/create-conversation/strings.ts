import { useText as useConversationsText } from "@/entities/conversations/strings";
import { defineText } from "@/i18n/text";

export const useText = defineText("features/create-conversation", {
  newChannel: useConversationsText.phrases.newChannel,
  newDm: useConversationsText.phrases.newDm,
  name: useConversationsText.phrases.name,
  topic: useConversationsText.phrases.topic,
  nameHint: { en: "One word, such as launch or web-app.", zh: "不含空格，例如“发布”或“web-app”。" },
  private: { en: "Private", zh: "私密" },
  privateHint: { en: "Only its members can find and read it.", zh: "只有频道成员才能找到并阅读。" },
  create: { en: "Create", zh: "创建" },
  openDm: { en: "Start", zh: "开始" },
  chooseSomeone: { en: "Choose one or more.", zh: "请选择一位或多位。" },
  choose: { en: "Choose @{{handle}}", zh: "选择 @{{handle}}" },
});
