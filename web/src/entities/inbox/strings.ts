import { defineText } from "@/i18n/text";
import { KIND_PHRASES } from "./kinds";

export const useText = defineText("inbox", {
  inbox: { en: "Inbox", zh: "收件箱" },
  doneTitle: { en: "Inbox: done", zh: "收件箱：已处理" },
  showDone: { en: "Show done", zh: "查看已处理" },
  showWaiting: { en: "Show waiting", zh: "查看待处理" },
  allDone: { en: "All done", zh: "全部已处理" },
  open: { en: "Open", zh: "打开" },
  viewSchedule: { en: "View scheduled task", zh: "查看定时任务" },
  done: { en: "Done", zh: "标为已处理" },
  undo: { en: "Not done", zh: "标为未处理" },
  none: { en: "Nothing is waiting for you", zh: "没有待处理的事项" },
  noneHint: {
    en: "Mentions, approvals, questions and failed runs gather here.",
    zh: "提及、审批、提问和失败的运行，都会汇集到这里。",
  },
  noneDone: { en: "Nothing is done yet", zh: "还没有已处理的事项" },
  noneDoneHint: {
    en: "An entry moves here when you mark it done, or when its matter is settled.",
    zh: "标为已处理或事情已解决的条目会移到这里。",
  },
  threads: { en: "Threads", zh: "话题" },
  unread: { en: "{{count}} unread", zh: "{{count}} 条未读" },
  noThreads: { en: "You follow no thread yet", zh: "你还没有关注任何话题" },
  noThreadsHint: {
    en: "Threads that you start, reply in or are mentioned in gather here. To follow another, press its bell.",
    zh: "你发起、回复或被提及的话题都在这里。点按铃铛即可关注其他话题。",
  },
});

export const useKindText = defineText("inbox-kinds", KIND_PHRASES);
