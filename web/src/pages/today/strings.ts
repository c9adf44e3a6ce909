import { useText as useWorkspaceText } from "@/entities/workspace/strings";
import { defineText } from "@/i18n/text";
import { useText as useInboxText } from "@/pages/inbox/strings";

export const useText = defineText("pages/today", {
  today: useWorkspaceText.phrases.today,
  allTasks: useWorkspaceText.phrases.allTasks,
  done: useInboxText.phrases.done,
  needsYou: { en: "Needs you", zh: "需要你处理" },
  running: { en: "Running", zh: "运行中" },
  finished: { en: "Finished", zh: "已结束" },
  cost: { en: "Cost", zh: "费用" },
  since: {
    en: "Finished and cost: since {{time}}",
    zh: "已结束的工作和费用：自 {{time}} 起",
  },
  nothingNeeded: { en: "Nothing is waiting for you.", zh: "没有需要你处理的事项。" },
  nothingFinished: { en: "Nothing new since you last looked.", zh: "上次查看后没有新结束的工作。" },
  mentions: {
    en: { one: "{{count}} mention in your inbox", other: "{{count}} mentions in your inbox" },
    zh: "收件箱中有 {{count}} 条提及",
  },
  answered: { en: "{{who}} answered", zh: "{{who}} 已回复" },
  clear: { en: "Clear", zh: "清空" },
  hasMore: {
    en: "There is more than fits here. The inbox and the list of tasks have the rest.",
    zh: "内容太多，这里未能全部显示。其余的请查看收件箱和全部任务。",
  },
});
