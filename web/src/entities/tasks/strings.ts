import { defineText } from "@/i18n/text";

export const useText = defineText("entities/tasks", {
  tasks: { en: "Tasks", zh: "任务" },
  tasksOf: { en: "Tasks in {{title}}", zh: "{{title}} 的任务" },
  newTask: { en: "New task", zh: "新建任务" },
  createTask: { en: "Create task", zh: "创建任务" },
  columns: { en: "Columns", zh: "分栏" },
  find: { en: "Find a task", zh: "查找任务" },
  nobody: { en: "Unassigned", zh: "未指派" },
  missing: { en: "This task is not here", zh: "找不到这个任务" },
  missingHint: {
    en: "It does not exist, or it is on a board that you cannot read.",
    zh: "它不存在，或位于你无权查看的看板上。",
  },
  goToStart: { en: "Go to the home page", zh: "返回首页" },
  unread: { en: "Unread", zh: "未读" },
  stalled: { en: "Stalled", zh: "已停滞" },
  waitsForNumbers: { en: "Waits for {{numbers}}", zh: "等待 {{numbers}}" },
  rollup: { en: "{{done}} of {{total}} subtasks done", zh: "子任务已完成 {{done}}/{{total}}" },
  title: { en: "Title", zh: "标题" },
  description: { en: "Description", zh: "描述" },
  priority: { en: "Priority", zh: "优先级" },
  assignee: { en: "Assignee", zh: "负责人" },
  urls: { en: "Links", zh: "链接" },
  noOpenTasks: { en: "No open task matches.", zh: "没有符合条件的未结任务。" },
  reviewer: { en: "Reviewer", zh: "评审人" },
  focus: { en: "Current focus", zh: "当前重点" },
  nextStep: { en: "Next step", zh: "下一步" },
  addSubtask: { en: "Add subtask", zh: "添加子任务" },
  addCheckpoint: { en: "Add checkpoint", zh: "添加检查点" },
  addArtifact: { en: "Add artifact", zh: "添加产出" },
  announce: { en: "Announce", zh: "发布通告" },
  requestReview: { en: "Request review", zh: "请求评审" },
  watch: { en: "Watch", zh: "关注" },
  output: { en: "Notifications & output", zh: "通知与输出" },
  threadFocus: { en: "Focus", zh: "焦点" },
  setFocus: { en: "Set as thread focus", zh: "设为话题焦点" },
  setTarget: { en: "Assign as active target for @{{handle}}", zh: "设为 @{{handle}} 的当前任务" },
  wentTo: { en: "in", zh: "位于" },
});

/** The text for each `Status`. */
export const useStatusText = defineText("task-statuses", {
  backlog: { en: "Backlog", zh: "待规划" },
  todo: { en: "To do", zh: "待办" },
  in_progress: { en: "In progress", zh: "进行中" },
  blocked: { en: "Blocked", zh: "受阻" },
  in_review: { en: "In review", zh: "评审中" },
  done: { en: "Done", zh: "已完成" },
  cancelled: { en: "Cancelled", zh: "已取消" },
});

/** The text for each `Priority`. */
export const usePriorityText = defineText("task-priorities", {
  urgent: { en: "Urgent", zh: "紧急" },
  high: { en: "High", zh: "高" },
  normal: { en: "Normal", zh: "普通" },
  low: { en: "Low", zh: "低" },
});

/** The text for each `AnnouncementKind`. */
export const useAnnouncementText = defineText("announcements", {
  milestone: { en: "Milestone", zh: "里程碑" },
  blocker: { en: "Blocker", zh: "阻碍" },
  decision_request: { en: "Decision request", zh: "决策请求" },
  review_request: { en: "Review request", zh: "评审请求" },
  artifact: { en: "Artifact", zh: "产出" },
  completion: { en: "Completion", zh: "完成" },
});

/** The text for each `ArtifactKind`. */
export const useArtifactText = defineText("artifacts", {
  pull_request: { en: "Pull request", zh: "拉取请求" },
  branch: { en: "Branch", zh: "分支" },
  diff: { en: "Diff", zh: "差异" },
  file: { en: "File", zh: "文件" },
  log: { en: "Log", zh: "日志" },
  screenshot: { en: "Screenshot", zh: "截图" },
  report: { en: "Report", zh: "报告" },
  link: { en: "Link", zh: "链接" },
});

/** The text for each `Action`. */
export const useActionText = defineText("task-actions", {
  created: { en: "{{who}} created the task", zh: "{{who}} 创建了任务" },
  edited: { en: "{{who}} edited the task", zh: "{{who}} 编辑了任务" },
  assigned: { en: "{{who}} assigned it to {{member}}", zh: "{{who}} 将任务指派给 {{member}}" },
  unassigned: { en: "{{who}} left it unassigned", zh: "{{who}} 取消了指派" },
  claimed: { en: "{{who}} claimed it", zh: "{{who}} 认领了任务" },
  status_changed: { en: "{{who}} moved it to {{status}}", zh: "{{who}} 将任务移到“{{status}}”" },
  priority_changed: {
    en: "{{who}} set its priority to {{priority}}",
    zh: "{{who}} 将优先级设为“{{priority}}”",
  },
  dependencies_changed: {
    en: "{{who}} made it wait for {{numbers}}",
    zh: "{{who}} 让任务等待 {{numbers}}",
  },
  dependencies_cleared: { en: "{{who}} made it wait for nothing", zh: "{{who}} 清除了前置任务" },
  announced: {
    en: "{{who}} announced: {{announcement}}",
    zh: "{{who}} 发布了通告：{{announcement}}",
  },
  budget_set: { en: "{{who}} set its budget to {{text}}", zh: "{{who}} 将预算设为 {{text}}" },
  budget_cleared: { en: "{{who}} took its budget away", zh: "{{who}} 取消了预算" },
  model_chosen: {
    en: "{{who}} set how its agent runs: {{text}}",
    zh: "{{who}} 设置了智能体的运行方式：{{text}}",
  },
  model_cleared: {
    en: "{{who}} put it back on its agent's own model and mode",
    zh: "{{who}} 恢复为智能体自己的模型和模式",
  },
  provider_changed: {
    en: "{{who}} set its workdir: {{provider}}",
    zh: "{{who}} 将工作目录设为“{{provider}}”",
  },
  merged: {
    en: "{{who}} merged its branch into {{text}}",
    zh: "{{who}} 将任务的分支合并到 {{text}}",
  },
  merge_conflict: {
    en: "Its merge met conflicts in {{files}}",
    zh: "合并时以下文件有冲突：{{files}}",
  },
  merge_failed: { en: "Its branch could not be merged", zh: "任务的分支未能合并" },
  merge_refused: {
    en: "It was not merged, because of conflicts in {{files}}",
    zh: "未能合并，以下文件有冲突：{{files}}",
  },
  check_passed: { en: "Its check passed on {{commit}}", zh: "{{commit}} 通过了检查" },
  check_failed: { en: "Its check failed on {{commit}}", zh: "{{commit}} 未通过检查" },
  check_skipped: { en: "{{who}} skipped its check", zh: "{{who}} 跳过了检查" },
  discarded: { en: "{{who}} discarded its unmerged work", zh: "{{who}} 放弃了未合并的工作" },
  branch_updated: {
    en: "{{who}} brought its branch up to date",
    zh: "{{who}} 更新了任务的分支",
  },
  not_committed: { en: "Its changes could not be committed", zh: "任务的改动未能提交" },
  changed_since_done: {
    en: "It has new work since it was done, so it is in review again",
    zh: "任务完成后又有新的工作，因此重新进入评审",
  },
  taken_up: { en: "Its agent goes on with it here", zh: "智能体在这里继续处理" },
  ready: { en: "All that it waited for is done", zh: "前置任务均已完成" },
  stalled: {
    en: "It stalled: a run ended, and nothing is under way",
    zh: "任务已停滞：运行已结束，且没有进行中的工作",
  },
  subtask_changed: {
    en: "Subtask {{numbers}} moved to {{status}}",
    zh: "子任务 {{numbers}} 已移到“{{status}}”",
  },
  subtask_failed: {
    en: "A run on subtask {{numbers}} failed",
    zh: "子任务 {{numbers}} 的一次运行失败了",
  },
  subtask_stalled: { en: "Subtask {{numbers}} stalled", zh: "子任务 {{numbers}} 已停滞" },
  dependency_cancelled: {
    en: "{{numbers}} waits for a task that was cancelled",
    zh: "{{numbers}} 的前置任务已被取消",
  },
  pushed: { en: "Ally pushed {{commit}}", zh: "Ally 推送了 {{commit}}" },
  pull_check_failed: {
    en: "A check on the forge failed on {{commit}}",
    zh: "{{commit}} 未通过代码托管平台上的检查",
  },
  pull_conflict: {
    en: "Its pull request conflicts with its base in {{files}}",
    zh: "拉取请求中以下文件与基础分支冲突：{{files}}",
  },
  pull_merged: { en: "Its pull request was merged", zh: "拉取请求已合并" },
  pull_merged_by: { en: "{{text}} merged its pull request", zh: "{{text}} 合并了拉取请求" },
  delivered: { en: "Its work is now in {{text}}", zh: "任务的改动已进入 {{text}}" },
  pull_held_up: { en: "Held up", zh: "受阻" },
  forge_opened: { en: "{{who}} opened it on the forge", zh: "{{who}} 在代码托管平台上发起" },
  forge_commented: { en: "{{who}} commented", zh: "{{who}} 发表了评论" },
  forge_approved: { en: "{{who}} approved the pull request", zh: "{{who}} 批准了拉取请求" },
  forge_changes_requested: {
    en: "{{who}} requested changes to the pull request",
    zh: "{{who}} 要求修改拉取请求",
  },
  forge_replied: { en: "{{who}} replied on the pull request", zh: "{{who}} 在拉取请求中回复" },
  review_requested: {
    en: "{{who}} asked {{member}} for a review",
    zh: "{{who}} 请 {{member}} 评审",
  },
  approved: { en: "{{who}} approved it", zh: "{{who}} 批准了任务" },
  changes_requested: { en: "{{who}} requested changes", zh: "{{who}} 要求修改" },
  other: { en: "The task changed", zh: "任务有变动" },
});

/** The text for each `Provider`. */
export const useProviderText = defineText("providers", {
  label: { en: "Works in", zh: "工作目录" },
  usual: { en: "Default (a worktree, in git)", zh: "默认（git 项目使用工作树）" },
  inherited: { en: "As its parent does", zh: "与父任务相同" },
  worktree: { en: "Its own worktree", zh: "独立的工作树" },
  local: { en: "The project's folder", zh: "项目文件夹" },
  sealed: { en: "A sealed workdir", zh: "密封的工作目录" },
});

/** The text for each `DeliveryState`. */
export const useDeliveryText = defineText("task-deliveries", {
  conflicts: { en: "Conflicts", zh: "有冲突" },
  check_failed: { en: "Check failed", zh: "检查未通过" },
  checking: { en: "Checking", zh: "检查中" },
  merging: { en: "Merging", zh: "合并中" },
  unmerged: { en: "Unmerged", zh: "未合并" },
  in_parent: { en: "In its parent", zh: "已并入父任务" },
  merged: { en: "Merged", zh: "已合并" },
  discarded: { en: "Discarded", zh: "已放弃" },
});

export const useModelText = defineText("entities/tasks/model", {
  both: { en: "Model and mode", zh: "模型和模式" },
  model: { en: "Model", zh: "模型" },
  mode: { en: "Mode", zh: "模式" },
  agentsOwn: { en: "The agent's own", zh: "沿用智能体的设置" },
  hint: {
    en: "They count from its agent's next run on this task.",
    zh: "从智能体在此任务上的下一次运行开始生效。",
  },
  save: { en: "Save", zh: "保存" },
});

export const useBudgetText = defineText("entities/tasks/budget", {
  set: { en: "Set a budget", zh: "设置预算" },
  label: { en: "Budget in US dollars", zh: "预算（美元）" },
  hint: {
    en: "Work on it and its subtasks stops when their estimated cost gets there.",
    zh: "此任务及其子任务的估算费用达到预算后，工作即停止。",
  },
});
