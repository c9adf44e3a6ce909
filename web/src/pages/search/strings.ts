import { defineText } from "@/i18n/text";

export const useText = defineText("pages/search", {
  search: { en: "Search", zh: "搜索" },
  start: { en: "Search all that you can read", zh: "搜索你能阅读的全部内容" },
  startHint: {
    en: "Type words in English or Chinese. A message must hold them all.",
    zh: "输入中文或英文词语，将找出包含全部词语的消息。",
  },
  none: { en: "No message matches", zh: "没有匹配的消息" },
  noneHint: { en: "Try fewer words, or clear a filter.", zh: "试试减少词语，或清除筛选条件。" },
  task: { en: "Task #{{number}}", zh: "任务 #{{number}}" },
  found: { en: { one: "{{count}} message", other: "{{count}} messages" }, zh: "{{count}} 条消息" },
  newest: { en: "The newest {{count}} messages", zh: "最新的 {{count}} 条消息" },
});
