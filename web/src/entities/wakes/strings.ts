import { defineText } from "@/i18n/text";

export const useText = defineText("delivery", {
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
  viewRun: { en: "View run", zh: "查看运行" },
  approveOnce: { en: "Approve once", zh: "批准一次" },
  approveMeaning: {
    en: "Approving quotes the message to your agent, and starts one guest run.",
    zh: "批准后，这条消息会被引用给你的智能体，并启动一次访客运行。",
  },
  runByHand: { en: "Run by hand", zh: "手动运行" },
  continue: { en: "Continue", zh: "继续" },
});

/** By `RoutingMode`. */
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

/** By `Context`. */
export const useContextText = defineText("contexts", {
  main_line: { en: "The channel's main line", zh: "频道主线" },
  thread: { en: "This thread", zh: "此话题" },
  task: { en: "This task", zh: "此任务" },
  dm: { en: "This DM", zh: "此私信" },
});

export const useHintText = defineText("hints", {
  context: { en: "{{agents}} can use this as context", zh: "{{agents}} 可以把这条消息用作上下文" },
  noContext: { en: "No agent here can read this", zh: "这里的智能体都读不到这条消息" },
  wakes: { en: "This will wake {{agents}}", zh: "将唤醒 {{agents}}" },
  wakesNot: { en: "This will not wake {{agents}}", zh: "不会唤醒 {{agents}}" },
  rootWithheld: {
    en: "{{agents}} cannot read the message that starts this thread.",
    zh: "{{agents}} 读不到此话题的首条消息。",
  },
  quoteRoot: { en: "Quote it", zh: "引用它" },
  quoteRootAndSend: { en: "Quote it and send", zh: "引用并发送" },
  broadcastQuestion: {
    en: { one: "Wake {{count}} of your agents?", other: "Wake {{count}} of your agents at once?" },
    zh: "同时唤醒你的 {{count}} 个智能体？",
  },
  broadcastToNobody: {
    en: "Send a broadcast that wakes nobody?",
    zh: "这条广播不会唤醒任何智能体，仍要发送？",
  },
  broadcastMeaning: {
    en: "A broadcast wakes only your own agents in this channel, and each may stay silent. It does not wait for a machine that is offline, and it notifies no person.",
    zh: "广播只唤醒你自己在此频道中的智能体，它们可以选择不回复。广播不会等待离线的机器，也不会通知任何人。",
  },
  keepWriting: { en: "Keep writing", zh: "继续编辑" },
  sendBroadcast: { en: "Send broadcast", zh: "发送广播" },
});
