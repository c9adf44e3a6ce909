import { defineText } from "@/i18n/text";

export const useText = defineText("entities/runs", {
  review: { en: "Review", zh: "评审" },
  firing: { en: "Scheduled task", zh: "定时任务" },
  hook: { en: "Hook", zh: "钩子" },
  digest: { en: "Memory digest", zh: "整理记忆" },
  memoryGiven: { en: "Memory that it was given", zh: "提供给它的记忆" },
  transcript: { en: "Transcript", zh: "运行记录" },
  guest: { en: "Guest run", zh: "访客运行" },
  trustedGuest: { en: "Trusted guest run", zh: "受信任的访客运行" },
  guestHint: {
    en: "Someone other than its owner woke it, so it works in a separate session.",
    zh: "它由所有者以外的人唤醒，因此在独立的会话中运行。",
  },
  edited: { en: "Edit {{paths}}", zh: "修改 {{paths}}" },
  stepRunning: { en: "Running", zh: "进行中" },
  stepFailed: { en: "Failed", zh: "失败" },
  stepDeclined: { en: "Denied", zh: "已拒绝" },
  writing: { en: "Being written", zh: "正在输出" },
  startSubagent: { en: "Start a subagent", zh: "启动子智能体" },
  messageSubagent: { en: "Write to a subagent", zh: "向子智能体发消息" },
  awaitSubagents: { en: "Wait for subagents", zh: "等待子智能体" },
  stopSubagent: { en: "Stop a subagent", zh: "停止子智能体" },
  searchWeb: { en: "Search the web", zh: "搜索网页" },
  viewImage: { en: "Look at an image", zh: "查看图片" },
  generateImage: { en: "Generate an image", zh: "生成图片" },
  stepsLeftOut: {
    en: { one: "{{count}} step is not shown", other: "{{count}} steps are not shown" },
    zh: "有 {{count}} 个步骤未显示",
  },
  laterSteps: { en: "Later", zh: "往后" },
  earlierSteps: { en: "Earlier", zh: "往前" },
  allSteps: { en: "Show all", zh: "全部显示" },
  copyLink: { en: "Copy a link to this step", zh: "复制此步骤的链接" },
  linkFailed: {
    en: "The linked step cannot be shown. {{why}}",
    zh: "无法显示链接指向的步骤。{{why}}",
  },
  noDetails: { en: "There is no more to show.", zh: "没有更多内容。" },
});

/** The text for each name of a notice step. */
export const useNoticeText = defineText("run-notices", {
  retrying: {
    en: "A request to the model failed, and is tried again",
    zh: "模型请求失败，正在重试",
  },
  model_changed: { en: "Another model answers", zh: "已改由另一个模型回答" },
  mcp_server_failed: { en: "An MCP server did not start", zh: "有 MCP 服务器未能启动" },
  left_running: {
    en: "Still running, and ended with the turn",
    zh: "仍在运行，已随本轮结束而终止",
  },
  warning: { en: "A note from the engine", zh: "引擎的提示" },
  compact_history: { en: "Its history was summarised to fit", zh: "已将历史压缩为摘要" },
  sleep: { en: "Pausing", zh: "暂停等待" },
  wait_for_approval_of_settings: {
    en: "Waiting for the project's settings to be approved",
    zh: "等待项目设置获得批准",
  },
});

/** The text for each `Phase`. */
export const usePhaseText = defineText("phases", {
  queued: { en: "Queued", zh: "排队中" },
  offline: { en: "Machine offline", zh: "机器离线" },
  paused: { en: "Paused", zh: "已暂停" },
  stopped: { en: "Agent stopped", zh: "智能体已下线" },
  steering: { en: "Steering", zh: "正在插入" },
  running: { en: "Working", zh: "工作中" },
  waiting_for_you: { en: "Waiting for you", zh: "等你处理" },
  waiting_for_approval: { en: "Waiting for its owner", zh: "等待所有者处理" },
  waiting_for_quota: { en: "Waiting for quota", zh: "等待额度恢复" },
  completed: { en: "Completed", zh: "已完成" },
  failed: { en: "Failed", zh: "失败" },
  cancelled: { en: "Stopped", zh: "已停止" },
  expired: { en: "Expired", zh: "已过期" },
  stoppedHint: {
    en: "Its owner took it offline. It goes on when they start it.",
    zh: "所有者已让它下线，重新上线后将继续。",
  },
  quotaHint: {
    en: "It goes on at {{time}}, when the quota resets.",
    zh: "额度将在 {{time}} 恢复，届时继续。",
  },
  workdirHint: {
    en: "Another run is writing in its folder. It starts when that one ends.",
    zh: "另一次运行正在写入它的文件夹，结束后即会开始。",
  },
  branchHint: {
    en: "It waits for commits that are still to be made, merged or carried over.",
    zh: "它所需的提交尚未完成、合并或传输，正在等待。",
  },
  offlineHint: {
    en: "It goes on when {{machine}} is back. Run `ally start` in a project there, or `ally daemon`.",
    zh: "{{machine}} 上线后将继续。请在那台机器的项目中运行 `ally start`，或运行 `ally daemon`。",
  },
  offlineAskHint: {
    en: "It goes on when {{owner}} brings {{machine}} back online.",
    zh: "{{owner}} 让 {{machine}} 重新上线后，它就会继续。",
  },
  pausedAskHint: {
    en: "Its engine could not sign in. It goes on when {{owner}} mends that.",
    zh: "它的引擎未能登录。{{owner}} 解决后，它就会继续。",
  },
  pausedHint: {
    en: "Its engine could not sign in. Mend that on {{machine}}, then resume.",
    zh: "它的引擎未能登录。请先在 {{machine}} 上解决，然后恢复。",
  },
});
