import { defineText } from "@/i18n/text";

export const useText = defineText("features/get-reports", {
  report: { en: "Report", zh: "报告" },
  reports: { en: "Reports", zh: "报告" },
  channelHint: {
    en: "A report is posted in this channel, unless there is nothing to say. It costs no tokens.",
    zh: "报告会发布在此频道，没有内容时不发送。它不消耗 token。",
  },
  projectHint: {
    en: "A report comes in your DM with the project's agent, unless there is nothing to say. It costs no tokens.",
    zh: "报告会发到你与项目智能体的私信，没有内容时不发送。它不消耗 token。",
  },
  daily: { en: "Daily", zh: "日报" },
  weekly: { en: "Weekly", zh: "周报" },
  off: { en: "Off", zh: "未开启" },
  next: { en: "Next: {{time}}", zh: "下次：{{time}}" },
  hour: { en: "Time", zh: "时间" },
  weekday: { en: "Day of the week", zh: "星期" },
  turnOn: { en: "Turn on", zh: "开启" },
  turnOff: { en: "Turn off", zh: "关闭报告" },
  now: { en: "As it stands now", zh: "当前的报告" },
  past_daily: { en: "The past day", zh: "过去一天" },
  past_weekly: { en: "The past week", zh: "过去一周" },
  nothing: {
    en: "There is nothing to report. Tasks, reviews and token use will show here.",
    zh: "暂无可报告的内容。任务、评审和用量会显示在这里。",
  },
});
