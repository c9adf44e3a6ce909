import { defineText } from "@/i18n/text";

export const useText = defineText("features/merge-branch", {
  preparing: { en: "Preparing", zh: "准备中" },
  open: { en: "Unmerged", zh: "未合并" },
  merging: { en: "Merging", zh: "合并中" },
  conflict: { en: "Conflict", zh: "有冲突" },
  merged: { en: "Merged", zh: "已合并" },
  inParent: { en: "Merged into its parent", zh: "已并入父任务" },
  discarded: { en: "Discarded", zh: "已放弃" },
  pushed: { en: "Pushed", zh: "已推送" },
  viewChanges: { en: "View changes", zh: "查看改动" },
  pullRequest: { en: "Pull request", zh: "拉取请求" },
  files: { en: { one: "{{count}} file", other: "{{count}} files" }, zh: "{{count}} 个文件" },
  conflictHint: {
    en: "It cannot be merged until the conflicts in these files are resolved.",
    zh: "解决以下文件的冲突之后才能合并。",
  },
  resolve: { en: "Resolve with the agent", zh: "让智能体解决" },
  bringBaseIn: { en: "Bring the base in", zh: "合入基础分支" },
  leftOut: { en: "No merge delivers these: {{names}}", zh: "以下内容不会随合并交付：{{names}}" },
  notCommitted: {
    en: "Its last changes are in its worktree, and could not be committed. {{why}}",
    zh: "最近的改动仍在工作树中，未能提交。{{why}}",
  },
  commitAgain: { en: "Commit again", zh: "重新提交" },
  check: { en: "Run the check", zh: "运行检查" },
  allowAndCheck: { en: "Allow it and check", zh: "允许并检查" },
  unapprovedCheck: {
    en: "These commands are new in ally.toml, and run only once the owner allows them.",
    zh: "ally.toml 中的以下命令是新增的，须经主人允许才会运行。",
  },
  onCommit: { en: "on {{commit}}", zh: "提交 {{commit}}" },
  onMerge: { en: "on the merged result, {{commit}}", zh: "合并结果 {{commit}}" },
  oldCheck: { en: "{{place}}, before its latest changes", zh: "{{place}}，早于最近的改动" },
  showLog: { en: "Show log", zh: "查看日志" },
  hideLog: { en: "Hide log", zh: "收起日志" },
  earlierLines: { en: "Show earlier lines", zh: "显示更早的内容" },
  discard: { en: "Discard", zh: "放弃" },
  discardQuestion: { en: "Discard {{name}}?", zh: "放弃 {{name}}？" },
  discardConsequence: {
    en: "Its unmerged work is given up. Reopening the task brings its commits back.",
    zh: "未合并的工作将被放弃。重新打开任务即可找回这些提交。",
  },
  discardAndCancelConsequence: {
    en: "Its unmerged work is given up, and the task is cancelled with its open subtasks. Reopening it brings its commits back.",
    zh: "未合并的工作将被放弃，任务及其未结束的子任务会被取消。重新打开任务即可找回这些提交。",
  },
  kept: {
    en: "Clean-up left its work on the machine. {{why}}",
    zh: "清理时保留了机器上的工作内容。{{why}}",
  },
  intoParent: {
    en: "Once accepted, it is merged into its parent's branch.",
    zh: "验收后，它会合并到父任务的分支。",
  },
  onItsWay: {
    en: "Your own clone gets these commits while both machines are online. You can then merge them.",
    zh: "两台机器都在线时，这些提交会同步到你的克隆，之后即可合并。",
  },
  staysOpen: {
    en: "The task stays open, since it has open subtasks. Their work needs another merge.",
    zh: "此任务还有未结束的子任务，合并后不会结束。子任务的工作需要再次合并。",
  },
  merge: { en: "Merge", zh: "合并" },
  mergeQuestion: { en: "Merge {{name}}?", zh: "合并 {{name}}？" },
  approveAndMerge: { en: "Approve and merge", zh: "批准并合并" },
  mergeOnForge: { en: "Merge on the forge", zh: "去代码托管平台合并" },
  mergeLocally: { en: "Merge locally", zh: "仅在本地合并" },
  approveAndMergeLocally: { en: "Approve and merge locally", zh: "批准并仅在本地合并" },
  onlyLocally: {
    en: "This merges only on that machine, and its pull request stays open. Merge that on the forge instead, and the task closes by itself.",
    zh: "这只会在那台机器上合并，拉取请求仍保持打开。建议改在代码托管平台上合并，任务随后会自动结束。",
  },
  baseBranch: { en: "the base branch", zh: "基础分支" },
  mergeConsequence: {
    en: "It goes into {{into}} of {{project_name}} on {{machine_name}}, unless that would touch uncommitted work.",
    zh: "它会合并到 {{machine_name}} 上 {{project_name}} 的 {{into}}。如果会影响未提交的改动，则不会合并。",
  },
  checkedMergeConsequence: {
    en: "It goes into {{into}} of {{project_name}} on {{machine_name}}, once the merged result has passed the check.",
    zh: "合并结果通过检查后，它会合并到 {{machine_name}} 上 {{project_name}} 的 {{into}}。",
  },
  unsentComments: {
    en: {
      one: "You wrote a line comment that has not been sent. Merging does not send it.",
      other:
        "You wrote {{count}} line comments that have not been sent. Merging does not send them.",
    },
    zh: "你写的 {{count}} 条行内评论尚未提交，合并不会提交它们。",
  },
  squash: { en: "Squash into one commit", zh: "压缩为一个提交" },
  skip: { en: "Skip the check", zh: "跳过检查" },
  skipHint: { en: "The task's history says that you did.", zh: "任务历史会记录此操作。" },
  mergeQueued: {
    en: "It is merged once its check passes.",
    zh: "检查通过后即会合并。",
  },
  mergingHint: {
    en: "The merged result is being checked, or is waiting for its turn.",
    zh: "正在检查合并结果，或正在排队。",
  },
  mergedInto: { en: "Merged into {{into}}.", zh: "已合并到 {{into}}。" },
  push_first: { en: "Push and open pull request", zh: "推送并创建拉取请求" },
  push_again: { en: "Push again", zh: "重新推送" },
  push_more: { en: "Push new commits", zh: "推送新的提交" },
  pushAsOwner: {
    en: "It is pushed from {{machine_name}} with its owner's login, and gets a pull request.",
    zh: "将在 {{machine_name}} 上以所有者的身份推送，并创建拉取请求。",
  },
  ownerApproves: {
    en: "This needs something new in ally.toml, which only the project's owner can approve.",
    zh: "这需要 ally.toml 中的新内容，只有项目的所有者可以批准。",
  },
  pushNow: { en: "Push", zh: "推送" },
  pushQuestion: { en: "Push {{name}}?", zh: "推送 {{name}}？" },
  pushConsequence: {
    en: "It is pushed to {{pushes_to}} from {{machine_name}} with your git login, and its pull request is attached to the task.",
    zh: "它会从 {{machine_name}} 以你的 git 身份推送到 {{pushes_to}}，拉取请求会附加到任务。",
  },
  unapproved: {
    en: "Pushing runs this from the project's ally.toml, where it is new or has changed. Read it first: the command for pull requests runs with your rights.",
    zh: "推送会运行 ally.toml 中以下新增或已修改的内容，请先确认：创建拉取请求的命令会以你的权限运行。",
  },
  unapprovedForge: {
    en: "These lines of the project's ally.toml are new or have changed. An agent can edit that file, so read them first.",
    zh: "ally.toml 中的以下内容是新增或修改过的。智能体可以编辑该文件，请先确认。",
  },
  forThisPull: { en: "For this pull request", zh: "对于这个拉取请求" },
  forThisProject: {
    en: "For the whole project. You can change it under Projects, then Forge.",
    zh: "对于整个项目。之后可在“项目”的“代码托管”中更改。",
  },
  broughtIn: {
    en: "Pushed, with the commits that others had added to the branch.",
    zh: "已推送，并合入了他人添加到该分支的提交。",
  },
  approveAndPush: { en: "Allow it and push", zh: "允许并推送" },
  noPullRequest: {
    en: "It was pushed, but no pull request was opened. {{why}}",
    zh: "已推送，但未能创建拉取请求。{{why}}",
  },
  tryAgain: { en: "Try again", zh: "重试" },
});

/** The words of a pull request, with each `PullState`, `ForgeCheckState` and `PullVerdict`. */
export const usePullText = defineText("pull-requests", {
  unnumbered: useText.phrases.pullRequest,
  numbered: { en: "Pull request {{number}}", zh: "拉取请求 {{number}}" },
  notOpened: { en: "Not opened yet", zh: "尚未创建" },
  draft: { en: "Draft", zh: "草稿" },
  open: { en: "Open", zh: "进行中" },
  merged: useText.phrases.merged,
  closed: { en: "Closed", zh: "已关闭" },
  checks: { en: "Checks", zh: "检查" },
  allChecks: { en: "Show all {{total}}", zh: "显示全部 {{total}} 项" },
  running: { en: "Running", zh: "运行中" },
  passed: { en: "Passed", zh: "通过" },
  failed: { en: "Failed", zh: "未通过" },
  cancelled: { en: "Cancelled", zh: "已取消" },
  failsOnBase: { en: "fails on the base too", zh: "在基础分支上同样失败" },
  reviews: { en: "Reviews", zh: "评审" },
  approved: { en: "Approved", zh: "已批准" },
  changes_requested: { en: "Requested changes", zh: "要求修改" },
  commented: { en: "Commented", zh: "已评论" },
  stale: { en: "of an earlier commit", zh: "针对较早的提交" },
  doesNotCount: {
    en: "does not count: not by a person with write access",
    zh: "不计入：并非来自有写权限的人",
  },
  conflicts: {
    en: "It conflicts with its base in {{files}}",
    zh: "以下文件与基础分支冲突：{{files}}",
  },
  pushesFixes: {
    en: "Fixes that pass the check are pushed without asking.",
    zh: "通过检查的修复会自动推送。",
  },
  mergesItself: {
    en: "Ally merges it once its checks pass and a person with write access has approved its newest commit.",
    zh: "检查通过，且有写权限的人批准了最新提交后，Ally 会自动合并。",
  },
});

/** The text for each `CheckState`. */
export const useCheckText = defineText("check-states", {
  running: { en: "Check running", zh: "正在检查" },
  passed: { en: "Check passed", zh: "检查通过" },
  failed: { en: "Check failed", zh: "检查未通过" },
  skipped: { en: "Check skipped", zh: "已跳过检查" },
  unapproved: { en: "Check not run", zh: "未运行检查" },
});
