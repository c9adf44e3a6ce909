import { defineText } from "@/i18n/text";

export const useText = defineText("features/merge-branch", {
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
});
