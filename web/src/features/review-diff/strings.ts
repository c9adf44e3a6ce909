import { useText as useBranchesText } from "@/entities/branches/strings";
import { defineText } from "@/i18n/text";

export const useText = defineText("features/review-diff", {
  review: useBranchesText.phrases.review,
  binary: { en: "A binary file.", zh: "二进制文件。" },
  truncated: {
    en: "The rest is too long to show. Read it with git on the machine.",
    zh: "其余内容过长，请在机器上用 git 查看。",
  },
  sameText: { en: "No line changed.", zh: "没有任何行被修改。" },
  commentOnFile: { en: "Comment on {{path}}", zh: "评论 {{path}}" },
  commentOn: { en: "Comment on line {{line}} of {{file}}", zh: "对 {{file}} 第 {{line}} 行的评论" },
  commentPrompt: { en: "What should change here?", zh: "这里需要怎样修改？" },
  from: { en: "Line", zh: "行" },
  to: { en: "to", zh: "至" },
  removeComment: { en: "Remove the comment", zh: "删除评论" },
  verdict: { en: "Verdict", zh: "结论" },
  approve: { en: "Approve", zh: "批准" },
  request_changes: { en: "Request changes", zh: "要求修改" },
  carries: {
    en: {
      one: "{{count}} line comment goes with it.",
      other: "{{count}} line comments go with it.",
    },
    zh: "将附带 {{count}} 条行内评论。",
  },
  openSubtasks: {
    en: {
      one: "Approving closes it, though it has an open subtask.",
      other: "Approving closes it, though it has {{count}} open subtasks.",
    },
    zh: "它还有 {{count}} 个未结束的子任务，批准仍会结束此任务。",
  },
  summary: { en: "Summary", zh: "总结" },
  sendReview: { en: "Send review", zh: "提交评审" },
});
