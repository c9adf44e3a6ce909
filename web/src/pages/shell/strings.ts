import { useText as useAgentsText } from "@/entities/agents/strings";
import { useText as useConversationsText } from "@/entities/conversations/strings";
import { useText as useWorkspaceText } from "@/entities/workspace/strings";
import { defineText } from "@/i18n/text";

export const useText = defineText("pages/shell", {
  agents: useAgentsText.phrases.agents,
  channels: useConversationsText.phrases.channels,
  browse: useConversationsText.phrases.browse,
  newChannel: useConversationsText.phrases.newChannel,
  newDm: useConversationsText.phrases.newDm,
  start: useWorkspaceText.phrases.start,
  today: useWorkspaceText.phrases.today,
  allTasks: useWorkspaceText.phrases.allTasks,
  search: useWorkspaceText.phrases.search,
  inbox: useWorkspaceText.phrases.inbox,
  threads: useWorkspaceText.phrases.threads,
  machines: useWorkspaceText.phrases.machines,
  projects: useWorkspaceText.phrases.projects,
  schedules: useWorkspaceText.phrases.schedules,
  hooks: useWorkspaceText.phrases.hooks,
  usage: useWorkspaceText.phrases.usage,
  people: useWorkspaceText.phrases.people,
  settings: useWorkspaceText.phrases.settings,
  dms: { en: "Direct messages", zh: "私信" },
  unread: { en: "{{count}} unread", zh: "{{count}} 条未读" },
  sidebar: { en: "Sidebar", zh: "侧边栏" },
  palette: { en: "Jump to…", zh: "快速跳转…" },
  unreadThreads: { en: "{{count}} unread", zh: "{{count}} 个话题未读" },
  waiting: { en: "{{count}} waiting", zh: "{{count}} 项待处理" },
  workspace: { en: "Workspace", zh: "工作区" },
  offline: { en: "Offline. Reconnecting…", zh: "已离线，正在重新连接…" },
  incomplete: { en: "Part of the app could not be downloaded.", zh: "应用的一部分未能下载。" },
  reload: { en: "Reload", zh: "重新加载" },
  noSuchPage: { en: "There is no such page", zh: "页面不存在" },
  checkAddress: {
    en: "Check the address, or go back to the home page.",
    zh: "请检查地址，或返回首页。",
  },
  goToStart: { en: "Go to the home page", zh: "返回首页" },
});
