import { useBudgetText, useText as useTasksText } from "@/entities/tasks/strings";
import { defineText } from "@/i18n/text";

export const useText = defineText("features/edit-task", {
  nobody: useTasksText.phrases.nobody,
  title: useTasksText.phrases.title,
  description: useTasksText.phrases.description,
  priority: useTasksText.phrases.priority,
  assignee: useTasksText.phrases.assignee,
  urls: useTasksText.phrases.urls,
  watch: useTasksText.phrases.watch,
  output: useTasksText.phrases.output,
  waitsFor: { en: "Waits for", zh: "前置任务" },
  noDescription: { en: "No description.", zh: "暂无描述。" },
  status: { en: "Status", zh: "状态" },
  urlsHint: { en: "One address to a line.", zh: "每行一个网址。" },
  setBudget: useBudgetText.phrases.set,
  budgetOf: { en: "Budget: {{amount}}", zh: "预算：{{amount}}" },
  costSoFar: { en: "Your agents and requests: {{cost}}", zh: "你的智能体和请求：{{cost}}" },
  claim: { en: "Claim", zh: "认领" },
  edit: { en: "Edit the task", zh: "编辑任务" },
  save: { en: "Save", zh: "保存" },
  theirs: { en: "The task now says", zh: "任务现在的内容" },
  closeQuestion: { en: "Close #{{number}}?", zh: "结束 #{{number}}？" },
  closeAnyway: { en: "Close it anyway", zh: "仍然结束" },
  keepOpen: { en: "Keep it open", zh: "暂不结束" },
  subtasksStayOpen: {
    en: {
      one: "It has an open subtask, which stays open.",
      other: "It has {{count}} open subtasks, which stay open.",
    },
    zh: "它还有 {{count}} 个未结束的子任务，这些子任务会保持原状。",
  },
  subtasksCancelled: {
    en: {
      one: "It has an open subtask, which is cancelled with it.",
      other: "It has {{count}} open subtasks, which are cancelled with it.",
    },
    zh: "它还有 {{count}} 个未结束的子任务，这些子任务会一并取消。",
  },
  blockQuestion: { en: "What blocks #{{number}}?", zh: "#{{number}} 因何受阻？" },
  reason: { en: "Reason", zh: "原因" },
  block: { en: "Mark as blocked", zh: "标为受阻" },
  addDependency: { en: "Add a task to wait for", zh: "添加前置任务" },
  removeDependency: { en: "Stop waiting for #{{number}}", zh: "不再等待 #{{number}}" },
  ownLevel: { en: "Your notifications", zh: "你的通知" },
  ownLevelHint: {
    en: "An assignment or a review request always reaches you.",
    zh: "指派和评审请求总会通知你。",
  },
  mayAnnounce: { en: "Agents may announce", zh: "智能体可以发布的通告" },
  repliesInSource: { en: "Agents may reply in the source", zh: "智能体可以在来源处回复" },
  repliesInSourceHint: {
    en: "Otherwise their ordinary replies stay in this discussion.",
    zh: "否则它们的普通回复只留在此讨论中。",
  },
  discussionWakes: { en: "Discussion wakes", zh: "讨论会唤醒" },
  discussionWakesHint: { en: "A mention always wakes an agent.", zh: "被提及的智能体总会被唤醒。" },
  agentWatchers: { en: "Agents that watch", zh: "关注此任务的智能体" },
});

/** The text for each `NotificationLevel`. */
export const useLevelText = defineText("notification-levels", {
  all: { en: "All", zh: "全部" },
  mentions: { en: "Mentions", zh: "仅提及" },
  muted: { en: "Muted", zh: "静音" },
});

/** The text for each `DiscussionWakes`. */
export const useWakesText = defineText("discussion-wakes", {
  assignee_and_watchers: {
    en: "Assignee and watching agents",
    zh: "负责人和关注此任务的智能体",
  },
  assignee: { en: "Assignee only", zh: "负责人" },
  nobody: { en: "Nobody", zh: "不唤醒" },
});
