import { defineText } from "@/i18n/text";

export const useText = defineText("shell", {
  sidebar: { en: "Sidebar", zh: "侧边栏" },
  start: { en: "Get started", zh: "快速开始" },
  palette: { en: "Jump to…", zh: "快速跳转…" },
  search: { en: "Search", zh: "搜索" },
  inbox: { en: "Inbox", zh: "收件箱" },
  threads: { en: "Threads", zh: "话题" },
  unread: { en: "{{count}} unread", zh: "{{count}} 个话题未读" },
  waiting: { en: "{{count}} waiting", zh: "{{count}} 项待处理" },
  workspace: { en: "Workspace", zh: "工作区" },
  machines: { en: "Machines", zh: "机器" },
  projects: { en: "Projects", zh: "项目" },
  schedules: { en: "Scheduled tasks", zh: "定时任务" },
  usage: { en: "Usage", zh: "用量" },
  people: { en: "People", zh: "成员" },
  agents: { en: "Agents", zh: "智能体" },
  settings: { en: "Settings", zh: "设置" },
  offline: { en: "Offline. Reconnecting…", zh: "已离线，正在重新连接…" },
  incomplete: { en: "Part of the app could not be downloaded.", zh: "应用的一部分未能下载。" },
  reload: { en: "Reload", zh: "重新加载" },
  noSuchPage: { en: "There is no such page", zh: "页面不存在" },
  checkAddress: {
    en: "Check the address, or go back to your conversations.",
    zh: "请检查地址，或返回你的对话。",
  },
  goHome: { en: "Go to conversations", zh: "返回对话" },
});
