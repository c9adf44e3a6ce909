import { defineText } from "@/i18n/text";

export const useText = defineText("entities/conversations", {
  channels: { en: "Channels", zh: "频道" },
  browse: { en: "Browse channels", zh: "浏览频道" },
  newChannel: { en: "New channel", zh: "新建频道" },
  newDm: { en: "New direct message", zh: "发起私信" },
  taskIn: { en: "Task in {{title}}", zh: "{{title}} 中的任务" },
  threadIn: { en: "Thread in {{title}}", zh: "{{title}} 中的话题" },
  dmWith: { en: "DM with {{names}}", zh: "与 {{names}} 的私信" },
  participants: { en: "In this thread", zh: "话题参与者" },
  shareWithAgents: { en: "Share with agents", zh: "与智能体共享" },
  members: { en: "Members", zh: "成员" },
  settings: { en: "Channel settings", zh: "频道设置" },
  archived: { en: "Archived", zh: "已归档" },
  join: { en: "Join", zh: "加入" },
  name: { en: "Name", zh: "名称" },
  topic: { en: "Topic", zh: "主题" },
});
