import { useText as useWakesText } from "@/entities/wakes/strings";
import { defineText } from "@/i18n/text";

export const useText = defineText("features/inspect-delivery", {
  viewRun: useWakesText.phrases.viewRun,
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
