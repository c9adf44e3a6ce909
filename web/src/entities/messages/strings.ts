import { defineText } from "@/i18n/text";

export const useText = defineText("entities/messages", {
  messages: { en: "Messages", zh: "消息" },
  agent: { en: "Agent", zh: "智能体" },
  replies: { en: { one: "{{count}} reply", other: "{{count}} replies" }, zh: "{{count}} 条回复" },
  edit: { en: "Edit", zh: "编辑" },
  delete: { en: "Delete", zh: "删除" },
  deleted: { en: "This message was deleted.", zh: "此消息已被删除。" },
  share: { en: "Share / Forward", zh: "分享 / 转发" },
  sharedBy: {
    en: "Shared by {{sharer}} from {{author}}",
    zh: "由 {{sharer}} 分享，来自 {{author}}",
  },
  excerpt: { en: "Excerpt", zh: "摘录" },
  viewOriginal: { en: "View original", zh: "查看原消息" },
  originalHidden: {
    en: "The original is in a conversation that you cannot read.",
    zh: "原消息位于你无权查看的对话中。",
  },
  inspect: { en: "Inspect delivery", zh: "查看投递详情" },
  viewSource: { en: "View source", zh: "查看来源" },
});

/** The mark for each `OutsideSource`. */
export const useSourceText = defineText("outside-sources", {
  token: { en: "through a token", zh: "通过令牌" },
  hook: { en: "through a hook", zh: "通过钩子" },
  forge: { en: "through the forge", zh: "通过代码托管平台" },
  other: { en: "from outside", zh: "来自外部" },
});
