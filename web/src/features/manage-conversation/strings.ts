import { useText as useConversationsText } from "@/entities/conversations/strings";
import { defineText } from "@/i18n/text";

export const useText = defineText("features/manage-conversation", {
  participants: useConversationsText.phrases.participants,
  members: useConversationsText.phrases.members,
  settings: useConversationsText.phrases.settings,
  name: useConversationsText.phrases.name,
  topic: useConversationsText.phrases.topic,
  participantsHint: {
    en: "An agent that takes part is woken by its owner's replies, with no mention. Once removed, it stays out until it is mentioned again.",
    zh: "参与话题的智能体无需提及，就会被所有者的回复唤醒。移除后，只有再次提及才会让它加入。",
  },
  reports: { en: "Reports", zh: "报告" },
  save: { en: "Save", zh: "保存" },
  add: { en: "Add", zh: "添加" },
  addMembers: { en: "Add people or agents", zh: "添加成员或智能体" },
  remove: { en: "Remove", zh: "移除" },
  done: { en: "Done", zh: "完成" },
  leave: { en: "Leave channel", zh: "退出频道" },
  leaveQuestion: { en: "Leave {{title}}?", zh: "退出 {{title}}？" },
  leavePrivate: {
    en: "You and your agents lose access to it until a member adds you again.",
    zh: "你和你的智能体将无法再访问，除非有成员重新添加你。",
  },
  leavePublic: {
    en: "You can still read it, and join again.",
    zh: "你仍可以阅读，也可以再次加入。",
  },
  archive: { en: "Archive channel", zh: "归档频道" },
  archiveQuestion: { en: "Archive {{title}}?", zh: "归档 {{title}}？" },
  archiveConsequence: {
    en: "Nobody can write in it until it is restored. Its history stays, under Browse channels.",
    zh: "恢复之前任何人都无法在其中发言。历史消息会保留，可在“浏览频道”中找到。",
  },
  restore: { en: "Restore channel", zh: "恢复频道" },
});
