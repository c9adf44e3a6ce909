import { useText as useMessagesText } from "@/entities/messages/strings";
import { defineText } from "@/i18n/text";

export const useText = defineText("features/edit-message", {
  delete: useMessagesText.phrases.delete,
  editing: { en: "Edit the message", zh: "编辑消息" },
  text: { en: "Message", zh: "消息" },
  editHint: { en: "An edit wakes nobody.", zh: "编辑不会唤醒智能体。" },
  save: { en: "Save", zh: "保存" },
  deleteQuestion: { en: "Delete this message?", zh: "删除这条消息？" },
  deleteConsequence: {
    en: "It leaves history and search for good. Its thread stays, and so do quotes of it and whatever an agent has already read.",
    zh: "它将从历史记录和搜索中永久消失。其话题、已有的引用以及智能体已读到的内容仍会保留。",
  },
});
