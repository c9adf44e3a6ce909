import { defineText } from "@/i18n/text";

export const useText = defineText("branches", {
  branches: { en: "Branches", zh: "分支" },
  preparing: { en: "Preparing", zh: "准备中" },
  open: { en: "Open", zh: "未合并" },
  merging: { en: "Merging", zh: "合并中" },
  conflict: { en: "Conflict", zh: "有冲突" },
  merged: { en: "Merged", zh: "已合并" },
  pushed: { en: "Pushed", zh: "已推送" },
  pullRequest: { en: "Pull request", zh: "拉取请求" },
  files: { en: { one: "{{count}} file", other: "{{count}} files" }, zh: "{{count}} 个文件" },
  conflictHint: {
    en: "It could not be merged, and nothing was lost. Its assignee needs to resolve these files.",
    zh: "未能合并，但没有丢失任何内容。负责人需要解决以下文件的冲突。",
  },
  kept: {
    en: "Clean-up left its work on the machine. {{why}}",
    zh: "清理时保留了机器上的工作内容。{{why}}",
  },
  intoParent: {
    en: "Once accepted, it is merged into its parent's branch.",
    zh: "验收后，它会合并到父任务的分支。",
  },
  viewChanges: { en: "View changes", zh: "查看改动" },
  merge: { en: "Merge", zh: "合并" },
  mergeQuestion: { en: "Merge {{name}}?", zh: "合并 {{name}}？" },
  mergeConsequence: {
    en: "It goes into the base branch of {{project_name}} on {{machine_name}}, unless that would touch uncommitted work.",
    zh: "它会合并到 {{machine_name}} 上 {{project_name}} 的基础分支。如果会影响未提交的改动，则不会合并。",
  },
  mergedInto: { en: "Merged into {{into}}.", zh: "已合并到 {{into}}。" },
  push: { en: "Push and open pull request", zh: "推送并创建拉取请求" },
  pushAgain: { en: "Push new commits", zh: "推送新的提交" },
  pushNow: { en: "Push", zh: "推送" },
  pushQuestion: { en: "Push {{name}}?", zh: "推送 {{name}}？" },
  pushConsequence: {
    en: "It is pushed from {{machine_name}} with your git login, and its pull request is attached to the task.",
    zh: "它会从 {{machine_name}} 以你的 git 身份推送，拉取请求会附加到任务。",
  },
  unapproved: {
    en: "The project's command for pull requests is new or has changed. It runs with your rights, so read it first.",
    zh: "项目用于创建拉取请求的命令是新增的或已被修改。它会以你的权限运行，请先确认。",
  },
  approveAndPush: { en: "Allow it and push", zh: "允许并推送" },
  noPullRequest: {
    en: "It was pushed, but no pull request was opened. {{why}}",
    zh: "已推送，但未能创建拉取请求。{{why}}",
  },
  tryAgain: { en: "Try again", zh: "重试" },
  back: { en: "Back to the task", zh: "返回任务" },
  missing: { en: "The task has no such branch", zh: "此任务没有这个分支" },
  missingHint: { en: "Go back to the task to see its branches.", zh: "请返回任务查看它的分支。" },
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
  binary: { en: "A binary file.", zh: "二进制文件。" },
  truncated: {
    en: "The rest is too long to show. Read it with git on the machine.",
    zh: "其余内容过长，请在机器上用 git 查看。",
  },
  sameText: { en: "No line changed.", zh: "没有任何行被修改。" },
  commentHint: {
    en: "Press a line to comment on it. Comments stay in this browser until you send the review.",
    zh: "点按某一行即可评论。提交评审之前，评论只保存在此浏览器中。",
  },
  commentOnFile: { en: "Comment on {{path}}", zh: "评论 {{path}}" },
  commentOn: { en: "Comment on line {{line}} of {{file}}", zh: "对 {{file}} 第 {{line}} 行的评论" },
  commentPrompt: { en: "What should change here?", zh: "这里需要怎样修改？" },
  from: { en: "Line", zh: "行" },
  to: { en: "to", zh: "至" },
  removeComment: { en: "Remove the comment", zh: "删除评论" },
  adrift: {
    en: "About {{file}}, which is no longer in this diff",
    zh: "关于 {{file}}，它已不在此差异中",
  },
  review: { en: "Review", zh: "评审" },
  reviewWith: { en: "Review ({{count}})", zh: "评审（{{count}}）" },
  nothingToSend: {
    en: "To send a review, comment on a line, or wait until the task is in review.",
    zh: "要提交评审，请先评论某一行，或等任务进入评审。",
  },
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
  summary: { en: "Summary", zh: "总结" },
  sendReview: { en: "Send review", zh: "提交评审" },
});
