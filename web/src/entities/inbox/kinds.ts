/** The heading of each `InboxKind`. The service worker reads these too, so it imports nothing. */
export const KIND_PHRASES = {
  mention: { en: "@{{handle}} mentioned you", zh: "@{{handle}} 提及了你" },
  refused_mention: { en: "@{{handle}} asks for your agent", zh: "@{{handle}} 想使用你的智能体" },
  blocked_wake: {
    en: "@{{handle}} asks for your agent, and its wake is held",
    zh: "@{{handle}} 想唤醒你的智能体，但唤醒被暂缓",
  },
  approval: { en: "@{{handle}} asked for approval", zh: "@{{handle}} 请求批准" },
  question: { en: "@{{handle}} asked a question", zh: "@{{handle}} 提了一个问题" },
  failed_run: { en: "A run of @{{handle}} failed", zh: "@{{handle}} 的一次运行失败了" },
  chain_paused: {
    en: "A chain of yours paused at @{{handle}}",
    zh: "你发起的唤醒链在 @{{handle}} 处暂停",
  },
  schedule_halted: { en: "A scheduled task has stopped firing", zh: "有定时任务已停止执行" },
  assignment: { en: "@{{handle}} assigned you a task", zh: "@{{handle}} 给你指派了任务" },
  review_request: { en: "@{{handle}} asks for your review", zh: "@{{handle}} 请你评审" },
  changes_requested: { en: "@{{handle}} requested changes", zh: "@{{handle}} 要求修改" },
  blocker: { en: "@{{handle}} is blocked", zh: "@{{handle}} 遇到了阻碍" },
  decision_request: { en: "@{{handle}} asks for a decision", zh: "@{{handle}} 请求决策" },
  stalled: { en: "A task has stalled", zh: "有任务已停滞" },
  not_committed: { en: "Work could not be committed", zh: "工作未能提交" },
  unmerged: { en: "Work is not merged yet", zh: "工作尚未合并" },
  subtask: { en: "A subtask needs its planner", zh: "有子任务需要规划者处理" },
  other: { en: "@{{handle}} needs you", zh: "@{{handle}} 需要你处理" },
} as const;
