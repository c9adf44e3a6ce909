import { defineText } from "@/i18n/text";

export const useText = defineText("entities/workspace", {
  start: { en: "Get started", zh: "快速开始" },
  today: { en: "Today", zh: "今天" },
  allTasks: { en: "All tasks", zh: "全部任务" },
  search: { en: "Search", zh: "搜索" },
  inbox: { en: "Inbox", zh: "收件箱" },
  threads: { en: "Threads", zh: "话题" },
  machines: { en: "Machines", zh: "机器" },
  projects: { en: "Projects", zh: "项目" },
  schedules: { en: "Scheduled tasks", zh: "定时任务" },
  hooks: { en: "Hooks", zh: "钩子" },
  usage: { en: "Usage", zh: "用量" },
  people: { en: "People", zh: "成员" },
  agents: { en: "Agents", zh: "智能体" },
  settings: { en: "Settings", zh: "设置" },
});
