import { defineText } from "@/i18n/text";

export const useText = defineText("messages", {
  messages: { en: "Messages", zh: "消息" },
  new: { en: "New", zh: "新消息" },
  latest: { en: "Jump to latest", zh: "跳到最新" },
  unread: {
    en: { one: "{{count}} new message", other: "{{count}} new messages" },
    zh: "{{count}} 条新消息",
  },
  agent: { en: "Agent", zh: "智能体" },
  reply: { en: "Reply in thread", zh: "回复话题" },
  replies: { en: { one: "{{count}} reply", other: "{{count}} replies" }, zh: "{{count}} 条回复" },
  createTask: { en: "Create task", zh: "创建任务" },
  refer: { en: "Refer to this", zh: "引用这条记录" },
  taskSource: { en: "Where it came from", zh: "查看来源" },
  copyText: { en: "Copy text", zh: "复制文本" },
  showAll: { en: "Show the rest", zh: "展开全文" },
  viewRun: { en: "View run", zh: "查看运行" },
  notSent: { en: "Not sent.", zh: "未发送。" },
  retry: { en: "Retry", zh: "重试" },
  discard: { en: "Discard", zh: "丢弃" },
  image: { en: "Image at {{host}}", zh: "来自 {{host}} 的图片" },
  confirmBroadcast: { en: "Send broadcast", zh: "发送广播" },
  more: { en: "More actions", zh: "更多操作" },
  react: { en: "Add a reaction", zh: "添加回应" },
  reacted: { en: "{{emoji}} {{count}}: {{names}}", zh: "{{emoji}} {{count}} 人：{{names}}" },
  copyLink: { en: "Copy link", zh: "复制链接" },
  edit: { en: "Edit", zh: "编辑" },
  editing: { en: "Edit the message", zh: "编辑消息" },
  text: { en: "Message", zh: "消息" },
  editHint: { en: "An edit wakes nobody.", zh: "编辑不会唤醒智能体。" },
  edited: { en: "(edited)", zh: "（已编辑）" },
  save: { en: "Save", zh: "保存" },
  cancel: { en: "Cancel", zh: "取消" },
  delete: { en: "Delete", zh: "删除" },
  deleteQuestion: { en: "Delete this message?", zh: "删除这条消息？" },
  deleteConsequence: {
    en: "It leaves history and search for good. Its thread stays, and so do quotes of it and whatever an agent has already read.",
    zh: "它将从历史记录和搜索中永久消失。其话题、已有的引用以及智能体已读到的内容仍会保留。",
  },
  deleted: { en: "This message was deleted.", zh: "此消息已被删除。" },
  share: { en: "Share / Forward", zh: "分享 / 转发" },
  selectSeveral: { en: "Select several", zh: "多选" },
  select: { en: "Select @{{handle}}: {{text}}", zh: "选择 @{{handle}}：{{text}}" },
  selected: { en: "{{count}} selected", zh: "已选 {{count}} 条" },
  quotes: { en: "Quotes of this message", zh: "此消息的引用" },
  sharedBy: {
    en: "Shared by @{{sharer}} from @{{author}}",
    zh: "由 @{{sharer}} 分享，来自 @{{author}}",
  },
  excerpt: { en: "Excerpt", zh: "摘录" },
  viewOriginal: { en: "View original", zh: "查看原消息" },
  originalHidden: {
    en: "The original is in a conversation that you cannot read.",
    zh: "原消息位于你无权查看的对话中。",
  },
  inspect: { en: "Inspect delivery", zh: "查看投递详情" },
  sentTo: { en: "Sent to {{agents}}", zh: "已发给 {{agents}}" },
  missing: { en: "This message is not here", zh: "找不到这条消息" },
  missingHint: {
    en: "It does not exist, or it is in a conversation that you cannot read. Ask whoever sent the link to share it.",
    zh: "它不存在，或位于你无权查看的对话中。可以请发链接的人把它分享给你。",
  },
  goHome: { en: "Go to conversations", zh: "返回对话" },
  fileTooLarge: {
    en: "{{name}} is over the limit of {{limit}}. Send a smaller file, or a link to it.",
    zh: "{{name}} 超过了 {{limit}} 的上限。请发送较小的文件，或改发链接。",
  },
});

/** Why agents were not woken, by the verdict's reason. Inspect delivery has the long of it. */
export const useReasonText = defineText("reasons", {
  not_in_conversation: {
    en: "Did not wake {{agents}}: not in this conversation",
    zh: "未唤醒 {{agents}}：不在此对话中",
  },
  not_yours: {
    en: "Did not wake {{agents}}: needs the owner's approval",
    zh: "未唤醒 {{agents}}：需要所有者批准",
  },
  deactivated: { en: "Did not wake {{agents}}: deactivated", zh: "未唤醒 {{agents}}：已停用" },
  machine_offline: {
    en: "Did not wake {{agents}}: machine offline",
    zh: "未唤醒 {{agents}}：机器离线",
  },
  auto_wake_off: {
    en: "Did not wake {{agents}}: auto-wake is off",
    zh: "未唤醒 {{agents}}：自动唤醒已关闭",
  },
  agent_paused: { en: "Did not wake {{agents}}: paused", zh: "未唤醒 {{agents}}：已暂停" },
  chain_paused: {
    en: "Did not wake {{agents}}: the chain is paused",
    zh: "未唤醒 {{agents}}：唤醒链已暂停",
  },
  queue_full: {
    en: "Did not wake {{agents}}: the queue is full",
    zh: "未唤醒 {{agents}}：队列已满",
  },
  other: { en: "Did not wake {{agents}}", zh: "未唤醒 {{agents}}" },
});
