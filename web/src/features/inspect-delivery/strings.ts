import { useText as useMessagesText } from "@/entities/messages/strings";
import { useText as useWakesText } from "@/entities/wakes/strings";
import { defineText } from "@/i18n/text";

export const useText = defineText("features/inspect-delivery", {
  inspect: useMessagesText.phrases.inspect,
  viewRun: useWakesText.phrases.viewRun,
  sentTo: { en: "Sent to {{agents}}", zh: "已发给 {{agents}}" },
  title: { en: "Delivery", zh: "投递详情" },
  mode: { en: "Routing", zh: "路由方式" },
  context: { en: "Context", zh: "上下文" },
  noAgents: {
    en: "No agent is in this conversation. An owner can add theirs under Members.",
    zh: "此对话中没有智能体。所有者可以在“成员”中添加。",
  },
  targeted: { en: "Targeted", zh: "唤醒对象" },
  excluded: { en: "Excluded", zh: "已排除" },
  blocked: { en: "Blocked", zh: "已拦截" },
  starts: { en: "Starts it", zh: "由此启动" },
  findsRunning: { en: "Finds it running", zh: "它已在运行" },
  member: { en: "In this conversation", zh: "在此对话中" },
  notMember: { en: "Not in this conversation", zh: "不在此对话中" },
});

/** The text for each `RoutingMode`. */
export const useModeText = defineText("routing-modes", {
  silent: { en: "Silent: it addresses no agent", zh: "静默：未唤醒任何智能体" },
  direct_mentions: {
    en: "Direct mentions: the agents that it names",
    zh: "直接提及：被点名的智能体",
  },
  direct_message: { en: "Direct message: the agent in this DM", zh: "私信：此私信中的智能体" },
  thread_reply: { en: "Thread reply: the agents that take part", zh: "话题回复：参与话题的智能体" },
  task_attention: {
    en: "Task discussion: the agents that it wakes",
    zh: "任务讨论：该任务设定唤醒的智能体",
  },
  task_dispatch: {
    en: "Task dispatch: the agent that is given the work",
    zh: "任务派发：接到工作的智能体",
  },
  decision_reply: { en: "Decision: the agent that asked for it", zh: "决策答复：请求决策的智能体" },
  channel_broadcast_all: {
    en: "Broadcast: all the sender's agents here",
    zh: "广播：发送者在此处的全部智能体",
  },
  channel_broadcast_online: {
    en: "Broadcast: the sender's agents that are online",
    zh: "广播：发送者在线的智能体",
  },
});

/** The text for each `Context`. */
export const useContextText = defineText("contexts", {
  main_line: { en: "The channel's main line", zh: "频道主线" },
  thread: { en: "This thread", zh: "此话题" },
  task: { en: "This task", zh: "此任务" },
  dm: { en: "This DM", zh: "此私信" },
});

/**
 * A short text on why agents were not woken, for each verdict's reason. "Inspect delivery" shows
 * the full one.
 */
export const useReasonText = defineText("reasons", {
  not_in_conversation: {
    en: "Did not wake {{agents}}: not in this conversation",
    zh: "未唤醒 {{agents}}：不在此对话中",
  },
  not_yours: {
    en: "Did not wake {{agents}}: needs the owner's approval",
    zh: "未唤醒 {{agents}}：需要所有者批准",
  },
  deactivated: { en: "Did not wake {{agents}}: deactivated", zh: "未唤醒 {{agents}}：已停用" },
  machine_offline: {
    en: "Did not wake {{agents}}: machine offline",
    zh: "未唤醒 {{agents}}：机器离线",
  },
  auto_wake_off: {
    en: "Did not wake {{agents}}: auto-wake is off",
    zh: "未唤醒 {{agents}}：自动唤醒已关闭",
  },
  agent_paused: { en: "Did not wake {{agents}}: paused", zh: "未唤醒 {{agents}}：已暂停" },
  chain_paused: {
    en: "Did not wake {{agents}}: the chain is paused",
    zh: "未唤醒 {{agents}}：唤醒链已暂停",
  },
  queue_full: {
    en: "Did not wake {{agents}}: the queue is full",
    zh: "未唤醒 {{agents}}：队列已满",
  },
  other: { en: "Did not wake {{agents}}", zh: "未唤醒 {{agents}}" },
});
