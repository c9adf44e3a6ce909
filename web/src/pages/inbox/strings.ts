import { defineText } from "@/i18n/text";

export const useText = defineText("pages/inbox", {
  inbox: { en: "Inbox", zh: "收件箱" },
  doneTitle: { en: "Inbox: done", zh: "收件箱：已处理" },
  showDone: { en: "Show done", zh: "查看已处理" },
  showWaiting: { en: "Show waiting", zh: "查看待处理" },
  allDone: { en: "All done", zh: "全部已处理" },
  open: { en: "Open", zh: "打开" },
  viewSchedule: { en: "View scheduled task", zh: "查看定时任务" },
  viewForge: { en: "Try the login", zh: "测试登录" },
  viewHook: { en: "View hook", zh: "查看钩子" },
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
});
