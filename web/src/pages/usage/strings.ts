import { useText as useUsageText } from "@/entities/usage/strings";
import { defineText } from "@/i18n/text";

export const useText = defineText("pages/usage", {
  tokens: useUsageText.phrases.tokens,
  partialHint: useUsageText.phrases.partialHint,
  usage: { en: "Usage", zh: "用量" },
  hint: {
    en: "Used by your agents and their subagents. To set a daily budget, edit the agent.",
    zh: "你自己的智能体的用量，含子智能体。每日预算可在智能体的设置中修改。",
  },
  span: { en: "Period", zh: "时间范围" },
  lastDays: { en: "Last {{count}} days", zh: "最近 {{count}} 天" },
  allAgents: { en: "All your agents", zh: "你的全部智能体" },
  asTable: { en: "The days as a table", zh: "以表格查看每日用量" },
  byAgent: { en: "By agent", zh: "按智能体" },
  byTask: { en: "By task", zh: "按任务" },
  day: { en: "Day", zh: "日期" },
  agent: { en: "Agent", zh: "智能体" },
  task: { en: "Task", zh: "任务" },
  none: { en: "No tokens used", zh: "还没有用量" },
  noneHint: {
    en: "Ask one of your agents something, or choose a longer period.",
    zh: "给你的智能体发条消息，或选择更长的时间范围。",
  },
});
