import { useText as useSchedulesText } from "@/entities/schedules/strings";
import { defineText } from "@/i18n/text";

export const useText = defineText("pages/schedules", {
  briefHint: useSchedulesText.phrases.briefHint,
  schedules: { en: "Scheduled tasks", zh: "定时任务" },
  schedule: { en: "Scheduled task", zh: "定时任务" },
  hint: {
    en: "Each runs in a new session, and posts its result where it was set up.",
    zh: "每次都在新的会话中运行，结果发布到指定的对话。",
  },
  standing: { en: "Current", zh: "进行中" },
  ended: { en: "Ended", zh: "已结束" },
  showStanding: { en: "Show current", zh: "查看进行中" },
  endedHint: {
    en: "These run no more. Open one to see its results.",
    zh: "它们不会再运行。打开即可查看以往的结果。",
  },
  showEnded: { en: "Show ended", zh: "查看已结束" },
  showAll: { en: "Show all", zh: "查看全部" },
  none: { en: "No scheduled tasks here", zh: "这里没有定时任务" },
  noneHint: {
    en: "Choose “New”, or tell an agent: “Every day at 6 pm, turn today's work into a table.”",
    zh: "点击“新建”，或告诉智能体：“每天下午 6 点，把今天的工作整理成表格。”",
  },
  noAgentHint: {
    en: "Agents run them, so add an agent first.",
    zh: "定时任务由智能体执行，请先添加智能体。",
  },
  noneEndedHint: {
    en: "One moves here when it is cancelled, or has fired for the last time.",
    zh: "已取消或已执行完的定时任务会移到这里。",
  },
  addAgent: { en: "Add an agent", zh: "添加智能体" },
  newShort: { en: "New", zh: "新建" },
  brief: { en: "Brief", zh: "任务说明" },
  next: { en: "Next: {{time}}", zh: "下次：{{time}}" },
  runBy: { en: "{{agent}} runs it for {{author}}", zh: "由 {{agent}} 为 {{author}} 执行" },
  stoppedHint: {
    en: "Someone behind it may no longer wake its agent there. Mend that, then resume it.",
    zh: "它的创建者或作者已无权在那里唤醒该智能体。请先解决，再恢复。",
  },
  results: { en: "Last results", zh: "最近的结果" },
  noResults: {
    en: "It has not fired yet. “Run now” tries it out.",
    zh: "它还没有执行过。可以点击“立即运行”试一试。",
  },
  started: { en: "Started", zh: "已开始" },
  missed: { en: "Missed", zh: "已错过" },
  skipped: { en: "Skipped", zh: "已跳过" },
  blocked: { en: "Blocked", zh: "被拦截" },
  missedHint: { en: "The server or the machine was away.", zh: "当时服务器或机器不在线。" },
  skippedHint: { en: "The firing before it was still at work.", zh: "上一次执行当时还没有结束。" },
  inARow: { en: "{{count}} in a row", zh: "连续 {{count}} 次" },
  byHand: { en: "By hand", zh: "手动" },
  viewRun: { en: "View run", zh: "查看运行" },
  open: { en: "Open", zh: "打开" },
});
