import { useText as useConversationsText } from "@/entities/conversations/strings";
import { useText as useRunsText } from "@/entities/runs/strings";
import { defineText } from "@/i18n/text";

export const useText = defineText("pages/conversation", {
  channels: useConversationsText.phrases.channels,
  browse: useConversationsText.phrases.browse,
  participants: useConversationsText.phrases.participants,
  shareWithAgents: useConversationsText.phrases.shareWithAgents,
  members: useConversationsText.phrases.members,
  settings: useConversationsText.phrases.settings,
  archived: useConversationsText.phrases.archived,
  join: useConversationsText.phrases.join,
  transcript: useRunsText.phrases.transcript,
  thread: { en: "Thread", zh: "话题" },
  tasks: { en: "Tasks", zh: "任务" },
  follow: { en: "Follow thread", zh: "关注话题" },
  unfollow: { en: "Unfollow thread", zh: "取消关注" },
  more: { en: "Conversation options", zh: "对话选项" },
  missing: { en: "This conversation is not here", zh: "找不到这个对话" },
  missingHint: {
    en: "It does not exist, or it is private. Ask one of its members to add you.",
    zh: "它不存在，或者是私密对话。可以请其中的成员添加你。",
  },
  channelStart: { en: "This is the start of {{title}}", zh: "这里是 {{title}} 的起点" },
  channelStartHint: {
    en: "A plain message wakes no agent. Mention one with @ when you want it to work.",
    zh: "普通消息不会唤醒智能体。需要它工作时，用 @ 提及它。",
  },
  dmStart: { en: "Your conversation with {{title}}", zh: "你与 {{title}} 的私信" },
  dmStartHint: { en: "Write below to begin.", zh: "在下方输入消息即可开始。" },
  agentDmStartHint: {
    en: "Every message here wakes it, with no mention needed.",
    zh: "这里的每条消息都会唤醒它，无需提及。",
  },
  ownerCanRead: {
    en: "@{{owner}} owns @{{agent}} and can read this conversation.",
    zh: "@{{agent}} 属于 @{{owner}}，对方可以阅读此对话。",
  },
  isArchived: {
    en: "This channel is archived. Its creator or an admin can restore it.",
    zh: "此频道已归档。创建者或管理员可以恢复它。",
  },
  agentsDm: {
    en: "This is a DM of your agent's. You can read it, but not write in it.",
    zh: "这是你的智能体的私信。你可以阅读，但不能发言。",
  },
  notJoined: {
    en: "You are reading {{title}} without being a member.",
    zh: "你正在浏览 {{title}}，尚未加入。",
  },
  writeTo: { en: "Message {{title}}", zh: "发送给 {{title}}" },
  reply: { en: "Reply in the thread", zh: "在话题中回复" },
  replies: { en: { one: "{{count}} reply", other: "{{count}} replies" }, zh: "{{count}} 条回复" },
  noReplies: {
    en: "No replies yet. Write the first below.",
    zh: "还没有回复，在下方写下第一条吧。",
  },
  activity: { en: "Agents at work", zh: "智能体动态" },
  start: { en: "Start", zh: "上线" },
  resume: { en: "Resume", zh: "恢复" },
});
