import { defineText } from "@/i18n/text";

export const useText = defineText("tasks", {
  tasks: { en: "Tasks", zh: "任务" },
  task: { en: "Task", zh: "任务" },
  tasksOf: { en: "Tasks in {{title}}", zh: "{{title}} 的任务" },
  backTo: { en: "Back to {{title}}", zh: "返回 {{title}}" },
  newTask: { en: "New task", zh: "新建任务" },
  createTask: { en: "Create task", zh: "创建任务" },
  created: { en: "Task #{{number}} is on the board.", zh: "任务 #{{number}} 已加入看板。" },
  columns: { en: "Columns", zh: "分栏" },
  list: { en: "List", zh: "列表" },
  find: { en: "Find a task", zh: "查找任务" },
  anyone: { en: "Any assignee", zh: "所有负责人" },
  nobody: { en: "Unassigned", zh: "未指派" },
  none: { en: "No tasks yet", zh: "还没有任务" },
  noneHint: {
    en: "Work that lasts gets a task, and its progress stays out of the chat. Create one, or ask an agent to plan a job.",
    zh: "需要持续推进的工作可以建成任务，进展不会打扰聊天。新建一个，或请智能体来规划。",
  },
  noMatch: { en: "No task matches", zh: "没有符合条件的任务" },
  noMatchHint: { en: "Try other words, or another assignee.", zh: "试试其他关键词或负责人。" },
  missing: { en: "This task is not here", zh: "找不到这个任务" },
  missingHint: {
    en: "It does not exist, or it is on a board that you cannot read.",
    zh: "它不存在，或位于你无权查看的看板上。",
  },
  goHome: { en: "Go to conversations", zh: "返回对话" },
  move: { en: "Move #{{number}}", zh: "移动 #{{number}}" },
  moveHint: {
    en: "Press Space to pick the task up, the arrow keys to choose a column, and Space to drop it. Escape cancels.",
    zh: "按空格键拿起任务，用方向键选择一栏，再按空格键放下。按 Esc 取消。",
  },
  isOver: { en: "The task is over {{status}}.", zh: "任务位于“{{status}}”上方。" },
  dropped: { en: "The task moved to {{status}}.", zh: "任务已移到“{{status}}”。" },
  notMoved: { en: "The task stays where it was.", zh: "任务留在原处。" },
  unread: { en: "Unread", zh: "未读" },
  stalled: { en: "Stalled", zh: "已停滞" },
  report: { en: "Report", zh: "报告" },
  unsandboxed: {
    en: 'This task is sealed, but runs with no sandbox: its machine has `sandbox = "none"`. Its shell can reach that machine\'s files.',
    zh: '此任务是密封的，但没有沙箱保护：它的机器设置了 `sandbox = "none"`，其 shell 可以访问那台机器上的文件。',
  },
  stalledHint: {
    en: "The last run ended with this task open, and nothing is under way. Write in the discussion to wake its assignee, or assign it to someone else.",
    zh: "上一次运行结束时任务尚未完成，目前也没有进行中的工作。在讨论中留言以唤醒负责人，或改派他人。",
  },
  waitsFor: { en: "Waits for", zh: "前置任务" },
  waitsForNumbers: { en: "Waits for {{numbers}}", zh: "等待 {{numbers}}" },
  rollup: { en: "{{done}} of {{total}} subtasks done", zh: "子任务已完成 {{done}}/{{total}}" },
  title: { en: "Title", zh: "标题" },
  description: { en: "Description", zh: "描述" },
  noDescription: { en: "No description.", zh: "暂无描述。" },
  status: { en: "Status", zh: "状态" },
  priority: { en: "Priority", zh: "优先级" },
  assignee: { en: "Assignee", zh: "负责人" },
  assigneeHint: {
    en: "An agent is woken to work on it. A person finds it in their inbox.",
    zh: "智能体会被唤醒来处理它；成员会在收件箱中看到它。",
  },
  urls: { en: "Links", zh: "链接" },
  urlsHint: { en: "One address to a line.", zh: "每行一个网址。" },
  claim: { en: "Claim", zh: "认领" },
  edit: { en: "Edit the task", zh: "编辑任务" },
  save: { en: "Save", zh: "保存" },
  theirs: { en: "The task now says", zh: "任务现在的内容" },
  blockQuestion: { en: "What blocks #{{number}}?", zh: "#{{number}} 因何受阻？" },
  reason: { en: "Reason", zh: "原因" },
  block: { en: "Mark as blocked", zh: "标为受阻" },
  addDependency: { en: "Add a task to wait for", zh: "添加前置任务" },
  removeDependency: { en: "Stop waiting for #{{number}}", zh: "不再等待 #{{number}}" },
  noOpenTasks: { en: "No open task matches.", zh: "没有符合条件的未结任务。" },
  details: { en: "Details", zh: "详情" },
  source: { en: "Source", zh: "来源" },
  sourceMessage: { en: "The message that it came from", zh: "来源消息" },
  planner: { en: "Planner", zh: "规划者" },
  workers: { en: "Workers", zh: "执行者" },
  reviewer: { en: "Reviewer", zh: "评审人" },
  activeAgents: { en: "Active agents", zh: "活跃的智能体" },
  watchers: { en: "Watchers", zh: "关注者" },
  referenced: { en: "Referenced messages", zh: "引用的消息" },
  workdirs: { en: "Workdirs", zh: "工作目录" },
  targetedBy: { en: "Active in", zh: "用作当前任务" },
  summary: { en: "Latest summary", zh: "最新摘要" },
  focus: { en: "Current focus", zh: "当前重点" },
  nextStep: { en: "Next step", zh: "下一步" },
  subtasks: { en: "Subtasks", zh: "子任务" },
  addSubtask: { en: "Add subtask", zh: "添加子任务" },
  artifacts: { en: "Artifacts", zh: "产出" },
  addCheckpoint: { en: "Add checkpoint", zh: "添加检查点" },
  checkpoint: { en: "Checkpoint", zh: "检查点" },
  progress: { en: "Progress so far", zh: "目前的进展" },
  addArtifact: { en: "Add artifact", zh: "添加产出" },
  kind: { en: "Kind", zh: "类型" },
  url: { en: "Address", zh: "网址" },
  file: { en: "File", zh: "文件" },
  artifactHint: {
    en: "Give an address or a file. A branch needs neither.",
    zh: "请提供网址或文件；分支两者都不需要。",
  },
  add: { en: "Add", zh: "添加" },
  announce: { en: "Announce", zh: "发布通告" },
  announceHint: {
    en: "It appears where this task came from, and wakes no agent.",
    zh: "它会出现在任务的来源处，不会唤醒智能体。",
  },
  text: { en: "Message", zh: "内容" },
  requestReview: { en: "Request review", zh: "请求评审" },
  whatToReview: { en: "What to look at", zh: "评审要点" },
  awaitsReview: { en: "This task waits for a review.", zh: "此任务正在等待评审。" },
  awaitsReviewBy: {
    en: "This task waits for a review by {{who}}.",
    zh: "此任务正在等待 {{who}} 评审。",
  },
  approve: { en: "Approve", zh: "批准" },
  requestChanges: { en: "Request changes", zh: "要求修改" },
  findings: { en: "What should change", zh: "需要修改的地方" },
  findingsHint: {
    en: "The task goes back to its assignee with these findings.",
    zh: "任务会带着这些意见退回给负责人。",
  },
  decisionBy: { en: "{{who}} asks for a decision", zh: "{{who}} 请求决策" },
  answer: { en: "Answer", zh: "答复" },
  yourAnswer: { en: "Your answer", zh: "你的答复" },
  settledMeanwhile: {
    en: "This was settled meanwhile. You can still send your answer.",
    zh: "此请求刚被处理。你仍可以发送答复。",
  },
  history: { en: "History", zh: "历史" },
  show: { en: "Show", zh: "显示" },
  everything: { en: "Everything", zh: "全部" },
  author: { en: "Author", zh: "作者" },
  everyone: { en: "Everyone", zh: "所有人" },
  subtask: { en: "Subtask", zh: "子任务" },
  allTasks: { en: "With subtasks", zh: "含子任务" },
  thisTask: { en: "This task only", zh: "仅此任务" },
  earlier: { en: "Show earlier", zh: "显示更早的记录" },
  noEntries: { en: "Nothing matches these filters.", zh: "没有符合筛选条件的记录。" },
  write: { en: "Write in the discussion", zh: "在讨论中留言" },
  inSource: { en: "See it in the source", zh: "在来源处查看" },
  stopReferring: { en: "Do not refer to it", zh: "取消引用" },
  more: { en: "Task actions", zh: "任务操作" },
  watch: { en: "Watch", zh: "关注" },
  unwatch: { en: "Unwatch", zh: "取消关注" },
  output: { en: "Notifications & output", zh: "通知与输出" },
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
  threadFocus: { en: "Focus", zh: "焦点" },
  setFocus: { en: "Set as thread focus", zh: "设为话题焦点" },
  setTarget: { en: "Assign as active target for @{{handle}}", zh: "设为 @{{handle}} 的当前任务" },
  targetSet: {
    en: "Done. Runs there now work in this task.",
    zh: "已设置。那里的运行现在会在此任务中进行。",
  },
  setBy: { en: "Set by {{who}}", zh: "由 {{who}} 设置" },
  clearFocus: { en: "Clear the focus", zh: "清除焦点" },
  clearTarget: { en: "Clear the target of {{who}}", zh: "清除 {{who}} 的当前任务" },
  activeTasks: { en: "Active tasks", zh: "当前任务" },
  toThread: { en: "Send to the thread", zh: "发送到话题" },
  task_only: { en: "Send to the focused task", zh: "发送到焦点任务" },
  both: { en: "Send to both", zh: "同时发送到两处" },
  ask: { en: "Ask agent in this task", zh: "在此任务中询问智能体" },
  chip_task_only: { en: "Only to", zh: "仅发送到" },
  chip_both: { en: "Also to", zh: "同时发送到" },
  chip_ask: { en: "Agents work in", zh: "智能体所在任务" },
  sendHereOnly: { en: "Leave the task out", zh: "不关联任务" },
  wentTo: { en: "in", zh: "位于" },
});

/** By `Status`. */
export const useStatusText = defineText("task-statuses", {
  backlog: { en: "Backlog", zh: "待规划" },
  todo: { en: "To do", zh: "待办" },
  in_progress: { en: "In progress", zh: "进行中" },
  blocked: { en: "Blocked", zh: "受阻" },
  in_review: { en: "In review", zh: "评审中" },
  done: { en: "Done", zh: "已完成" },
  cancelled: { en: "Cancelled", zh: "已取消" },
});

/** By `Priority`. */
export const usePriorityText = defineText("task-priorities", {
  urgent: { en: "Urgent", zh: "紧急" },
  high: { en: "High", zh: "高" },
  normal: { en: "Normal", zh: "普通" },
  low: { en: "Low", zh: "低" },
});

/** By `AnnouncementKind`. */
export const useAnnouncementText = defineText("announcements", {
  milestone: { en: "Milestone", zh: "里程碑" },
  blocker: { en: "Blocker", zh: "阻碍" },
  decision_request: { en: "Decision request", zh: "决策请求" },
  review_request: { en: "Review request", zh: "评审请求" },
  artifact: { en: "Artifact", zh: "产出" },
  completion: { en: "Completion", zh: "完成" },
});

/** By `ArtifactKind`. */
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

/** By `HistoryKind`. */
export const useHistoryText = defineText("history-kinds", {
  discussion: { en: "Discussion", zh: "讨论" },
  checkpoint: { en: "Checkpoints", zh: "检查点" },
  artifact: { en: "Artifacts", zh: "产出" },
  activity: { en: "Activity", zh: "动态" },
  review: { en: "Reviews", zh: "评审" },
});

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

/** By `Action`. */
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
  review_requested: {
    en: "{{who}} asked {{member}} for a review",
    zh: "{{who}} 请 {{member}} 评审",
  },
  approved: { en: "{{who}} approved it", zh: "{{who}} 批准了任务" },
  changes_requested: { en: "{{who}} requested changes", zh: "{{who}} 要求修改" },
  other: { en: "The task changed", zh: "任务有变动" },
});

/** By `Provider`. */
export const useProviderText = defineText("providers", {
  label: { en: "Works in", zh: "工作目录" },
  usual: { en: "Default (a worktree, in git)", zh: "默认（git 项目使用工作树）" },
  inherited: { en: "As its parent does", zh: "与父任务相同" },
  worktree: { en: "Its own worktree", zh: "独立的工作树" },
  local: { en: "The project's folder", zh: "项目文件夹" },
  sealed: { en: "A sealed workdir", zh: "密封的工作目录" },
});
