import { useText as useMessagesText } from "@/entities/messages/strings";
import { defineText } from "@/i18n/text";

export const useText = defineText("pages/message", {
  messages: useMessagesText.phrases.messages,
  replies: useMessagesText.phrases.replies,
  edit: useMessagesText.phrases.edit,
  delete: useMessagesText.phrases.delete,
  deleted: useMessagesText.phrases.deleted,
  share: useMessagesText.phrases.share,
  inspect: useMessagesText.phrases.inspect,
  reply: { en: "Reply in thread", zh: "回复话题" },
  createTask: { en: "Create task", zh: "创建任务" },
  refer: { en: "Refer to this", zh: "引用这条记录" },
  heldAnswer: { en: "Read the answer", zh: "查看答复" },
  taskSource: { en: "Where it came from", zh: "查看来源" },
  copyText: { en: "Copy text", zh: "复制文本" },
  viewRun: { en: "View run", zh: "查看运行" },
  more: { en: "More actions", zh: "更多操作" },
  react: { en: "Add a reaction", zh: "添加回应" },
  copyLink: { en: "Copy link", zh: "复制链接" },
  edited: { en: "(edited)", zh: "（已编辑）" },
  selectSeveral: { en: "Select several", zh: "多选" },
  quotes: { en: "Quotes of this message", zh: "此消息的引用" },
  missing: { en: "This message is not here", zh: "找不到这条消息" },
  missingHint: {
    en: "It does not exist, or it is in a conversation that you cannot read. Ask whoever sent the link to share it.",
    zh: "它不存在，或位于你无权查看的对话中。可以请发链接的人把它分享给你。",
  },
  goToStart: { en: "Go to the home page", zh: "返回首页" },
  checkpoint: { en: "Checkpoint", zh: "检查点" },
});
