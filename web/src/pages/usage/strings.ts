import { useText as useUsageText } from "@/entities/usage/strings";
import { defineText } from "@/i18n/text";

export const useText = defineText("pages/usage", {
  tokens: useUsageText.phrases.tokens,
  partialHint: useUsageText.phrases.partialHint,
  usage: { en: "Usage", zh: "用量" },
  unpricedHint: useUsageText.phrases.unpricedHint,
  estimateHint: useUsageText.phrases.estimateHint,
  whose: { en: "Whose", zh: "范围" },
  mine: { en: "Your agents and requests", zh: "你的智能体和请求" },
  workspace: { en: "The whole workspace", zh: "整个工作区" },
  byModel: { en: "By model", zh: "按模型" },
  byPerson: { en: "By who asked", zh: "按发起人" },
  model: { en: "Model", zh: "模型" },
  person: { en: "Person", zh: "成员" },
  span: { en: "Period", zh: "时间范围" },
  lastDays: { en: "Last {{count}} days", zh: "最近 {{count}} 天" },
  allAgents: { en: "All agents", zh: "全部智能体" },
  asTable: { en: "The days as a table", zh: "以表格查看每日用量" },
  byAgent: { en: "By agent", zh: "按智能体" },
  byTask: { en: "By task", zh: "按任务" },
  day: { en: "Day", zh: "日期" },
  agent: { en: "Agent", zh: "智能体" },
  task: { en: "Task", zh: "任务" },
  none: { en: "No tokens used", zh: "还没有用量" },
  noneHint: {
    en: "Ask an agent something, or choose a longer period.",
    zh: "给智能体发条消息，或选择更长的时间范围。",
  },
});
