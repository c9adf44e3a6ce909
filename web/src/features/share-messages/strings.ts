import { defineText } from "@/i18n/text";

export const useText = defineText("features/share-messages", {
  share: { en: "Share / Forward", zh: "分享 / 转发" },
  send: { en: "Share", zh: "分享" },
  shared: { en: "Shared to {{destination}}", zh: "已分享到 {{destination}}" },
  destination: { en: "Share to", zh: "分享到" },
  noTarget: {
    en: "There is nowhere that you can write. Join a channel, or start a DM.",
    zh: "你还没有可以发言的地方。请先加入频道或发起私信。",
  },
  otherReaders: {
    en: "Everyone there can read the quote and its files, even if they cannot read the original.",
    zh: "那里的所有人都能看到引用及其附件，即使他们无权查看原消息。",
  },
  moreSources: {
    en: { one: "and {{count}} more message", other: "and {{count}} more messages" },
    zh: "另有 {{count}} 条消息",
  },
  onlyExcerpt: { en: "Only the part that I selected", zh: "仅引用我选中的部分" },
  combine: { en: "Combine into one quote", zh: "合并为一条引用" },
  combineHint: {
    en: "Otherwise each becomes a message of its own.",
    zh: "否则每条会单独成为一条消息。",
  },
  note: { en: "Note", zh: "附言" },
  notePrompt: { en: "Add a note, or mention an agent", zh: "添加附言，或提及智能体" },
  confirmBroadcast: { en: "Yes, send this as a broadcast", zh: "确认作为广播发送" },
  quotes: { en: "Quotes of this message", zh: "此消息的引用" },
  sharedBy: { en: "Shared by @{{handle}}", zh: "由 @{{handle}} 分享" },
  newestQuotes: { en: "These are the newest {{count}}.", zh: "仅显示最新的 {{count}} 条。" },
  noQuotes: { en: "No quotes that you can read", zh: "没有你能查看的引用" },
  noQuotesHint: {
    en: "Share / Forward makes one, in any conversation that you can write in.",
    zh: "使用“分享 / 转发”，即可在你能发言的任何对话中引用它。",
  },
  cancel: { en: "Cancel", zh: "取消" },
  select: { en: "Select @{{handle}}: {{text}}", zh: "选择 @{{handle}}：{{text}}" },
  selected: { en: "{{count}} selected", zh: "已选 {{count}} 条" },
});
