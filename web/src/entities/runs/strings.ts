import { defineText } from "@/i18n/text";

export const useText = defineText("runs", {
  activity: { en: "Agents at work", zh: "智能体动态" },
  stop: { en: "Stop", zh: "停止" },
  steer: { en: "Steer", zh: "插入本轮" },
  steerHint: { en: "Put this into the turn that is running", zh: "把这条消息插入正在进行的一轮" },
  steeredInto: {
    en: "It was steered into another run, which replies for both",
    zh: "它已插入另一次运行，由后者一并回复",
  },
  start: { en: "Start", zh: "上线" },
  review: { en: "Review", zh: "评审" },
  firing: { en: "Scheduled task", zh: "定时任务" },
  digest: { en: "Memory digest", zh: "整理记忆" },
  startedFor: { en: "For @{{handle}} · {{time}}", zh: "为 @{{handle}} 运行 · {{time}}" },
  memoryGiven: { en: "Memory that it was given", zh: "提供给它的记忆" },
  continueOn: { en: "Continue on {{engine}}", zh: "改用 {{engine}} 继续" },
  continueQuestion: { en: "Continue on {{engine}}?", zh: "改用 {{engine}} 继续？" },
  continueConsequence: {
    en: "That becomes the agent's engine, and its sessions start anew from a summary.",
    zh: "智能体将改用该引擎，它的会话会从摘要重新开始。",
  },
  resume: { en: "Resume", zh: "恢复" },
  transcript: { en: "Transcript", zh: "运行记录" },
  run: { en: "Run", zh: "运行" },
  startedBy: { en: "Woken by @{{handle}} · {{time}}", zh: "由 @{{handle}} 唤醒 · {{time}}" },
  guest: { en: "Guest run", zh: "访客运行" },
  trustedGuest: { en: "Trusted guest run", zh: "受信任的访客运行" },
  guestHint: {
    en: "Someone other than its owner woke it, so it works in a separate session.",
    zh: "它由所有者以外的人唤醒，因此在独立的会话中运行。",
  },
  silent: { en: "It chose not to reply.", zh: "它选择了不回复。" },
  noSteps: { en: "Nothing to show yet", zh: "暂无内容" },
  noStepsLive: {
    en: "Steps appear here as the agent takes them.",
    zh: "智能体每执行一步，都会显示在这里。",
  },
  noStepsEnded: {
    en: "The run ended before its first step. Mention the agent to start another.",
    zh: "运行在第一步之前就结束了。再次提及智能体即可重新开始。",
  },
  ownerOnly: { en: "This transcript is its owner's", zh: "运行记录仅所有者可见" },
  ownerOnlyHint: {
    en: "A private agent's work is shown to its owner alone. Its replies are in the conversation.",
    zh: "私有智能体的工作过程只对其所有者显示。它的回复可在对话中查看。",
  },
  edited: { en: "Edit {{paths}}", zh: "修改 {{paths}}" },
  stepRunning: { en: "Running", zh: "进行中" },
  stepFailed: { en: "Failed", zh: "失败" },
  stepDeclined: { en: "Denied", zh: "已拒绝" },
  noDetails: { en: "There is no more to show.", zh: "没有更多内容。" },
});

/** By `Phase`. */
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
