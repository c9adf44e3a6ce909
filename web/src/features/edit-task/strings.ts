import { defineText } from "@/i18n/text";

/** By `NotificationLevel`. */
export const useLevelText = defineText("notification-levels", {
  all: { en: "All", zh: "全部" },
  mentions: { en: "Mentions", zh: "仅提及" },
  muted: { en: "Muted", zh: "静音" },
});

/** By `DiscussionWakes`. */
export const useWakesText = defineText("discussion-wakes", {
  assignee_and_watchers: {
    en: "Assignee and watching agents",
    zh: "负责人和关注此任务的智能体",
  },
  assignee: { en: "Assignee only", zh: "负责人" },
  nobody: { en: "Nobody", zh: "不唤醒" },
});
