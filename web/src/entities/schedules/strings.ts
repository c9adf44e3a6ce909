import { defineText } from "@/i18n/text";

export const useText = defineText("entities/schedules", {
  label: { en: "Scheduled: {{title}}", zh: "定时任务：{{title}}" },
  briefHint: {
    en: "The agent gets this brief and its memory, and none of the chat.",
    zh: "智能体只会得到这份说明和它的记忆，看不到聊天记录。",
  },
  instructions: { en: "What to do", zh: "要做什么" },
  inputs: { en: "What to read", zh: "读取什么" },
  output: { en: "What the result looks like", zh: "结果的形式" },
  if_blocked: { en: "What to report if blocked", zh: "受阻时报告什么" },
  nextTimes: { en: "Next times", zh: "接下来的时间" },
  active: { en: "Active", zh: "已启用" },
  paused: { en: "Paused", zh: "已暂停" },
  stopped: { en: "Stopped", zh: "已停止" },
  finished: { en: "Finished", zh: "已完成" },
  cancelled: { en: "Cancelled", zh: "已取消" },
  failures: {
    en: { one: "{{count}} failure", other: "{{count}} failures in a row" },
    zh: "连续失败 {{count}} 次",
  },
});
