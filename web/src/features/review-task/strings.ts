import { useText as useTasksText } from "@/entities/tasks/strings";
import { useText as useDiffText } from "@/features/review-diff/strings";
import { defineText } from "@/i18n/text";

export const useText = defineText("features/review-task", {
  reviewer: useTasksText.phrases.reviewer,
  requestReview: useTasksText.phrases.requestReview,
  carries: useDiffText.phrases.carries,
  whatToReview: { en: "What to look at", zh: "评审要点" },
  approve: { en: "Approve", zh: "批准" },
  requestChanges: { en: "Request changes", zh: "要求修改" },
  findings: { en: "What should change", zh: "需要修改的地方" },
  findingsHint: {
    en: "The task goes back to its assignee with these findings.",
    zh: "任务会带着这些意见退回给负责人。",
  },
});
