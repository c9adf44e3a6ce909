/** The heading of each `InboxKind`. The service worker reads these too, so it imports nothing. */
export const KIND_PHRASES = {
  mention: { en: "{{who}} mentioned you", zh: "{{who}} 提及了你" },
  refused_mention: { en: "{{who}} asks for your agent", zh: "{{who}} 想使用你的智能体" },
  blocked_wake: {
    en: "{{who}} asks for your agent, and its wake is held",
    zh: "{{who}} 想唤醒你的智能体，但唤醒被暂缓",
  },
  approval: { en: "{{who}} asked for approval", zh: "{{who}} 请求批准" },
  question: { en: "{{who}} asked a question", zh: "{{who}} 提了一个问题" },
  failed_run: { en: "A run of {{who}} failed", zh: "{{who}} 的一次运行失败了" },
  chain_paused: {
    en: "A chain of yours paused at {{who}}",
    zh: "你发起的唤醒链在 {{who}} 处暂停",
  },
  schedule_halted: { en: "A scheduled task has stopped firing", zh: "有定时任务已停止执行" },
  hook_halted: { en: "A hook has stopped firing", zh: "有钩子已停止执行" },
  assignment: { en: "{{who}} assigned you a task", zh: "{{who}} 给你指派了任务" },
  review_request: { en: "{{who}} asks for your review", zh: "{{who}} 请你评审" },
  changes_requested: { en: "{{who}} requested changes", zh: "{{who}} 要求修改" },
  blocker: { en: "{{who}} is blocked", zh: "{{who}} 遇到了阻碍" },
  decision_request: { en: "{{who}} asks for a decision", zh: "{{who}} 请求决策" },
  stalled: { en: "A task has stalled", zh: "有任务已停滞" },
  not_committed: { en: "Work could not be committed", zh: "工作未能提交" },
  unmerged: { en: "Work is not merged yet", zh: "工作尚未合并" },
  pull_request: { en: "A pull request needs you", zh: "有拉取请求需要你处理" },
  withheld: { en: "What {{who}} wrote is withheld", zh: "{{who}} 写的内容已被扣留" },
  forge_login: {
    en: "{{who}} cannot use your forge login",
    zh: "{{who}} 无法使用你的代码托管平台登录",
  },
  subtask: { en: "A subtask needs its planner", zh: "有子任务需要规划者处理" },
  other: { en: "{{who}} needs you", zh: "{{who}} 需要你处理" },
} as const;
