import { useText as useBranchesText } from "@/entities/branches/strings";
import { defineText } from "@/i18n/text";

export const useText = defineText("pages/diff", {
  review: useBranchesText.phrases.review,
  back: { en: "Back to the task", zh: "返回任务" },
  missing: { en: "The task has no such branch", zh: "此任务没有这个分支" },
  missingHint: { en: "Go back to the task to see its branches.", zh: "请返回任务查看它的分支。" },
  commits: { en: "Commits", zh: "提交" },
  superseded: {
    en: "This is older work. The task has gone on in {{name}}.",
    zh: "这是较早的工作，任务已在 {{name}} 上继续。",
  },
  noChanges: { en: "No changes yet", zh: "还没有改动" },
  noChangesHint: {
    en: "They show here when a run on the task ends.",
    zh: "任务的运行结束后，改动会显示在这里。",
  },
  moreFiles: {
    en: {
      one: "{{count}} more file changed. Read it with git on the machine.",
      other: "{{count}} more files changed. Read them with git on the machine.",
    },
    zh: "另有 {{count}} 个文件有改动，请在机器上用 git 查看。",
  },
  commentHint: {
    en: "Press a line to comment on it. Comments stay in this browser until you send the review.",
    zh: "点按某一行即可评论。提交评审之前，评论只保存在此浏览器中。",
  },
  orphaned: {
    en: "About {{file}}, which is no longer in this diff",
    zh: "关于 {{file}}，它已不在此差异中",
  },
  reviewWith: { en: "Review ({{count}})", zh: "评审（{{count}}）" },
  nothingToSend: {
    en: "To send a review, comment on a line, or wait until the task is in review.",
    zh: "要提交评审，请先评论某一行，或等任务进入评审。",
  },
});
