import { defineText } from "@/i18n/text";

export const useText = defineText("features/preview-work", {
  preview: { en: "Preview", zh: "预览" },
  open: { en: "Open preview", zh: "打开预览" },
  start: { en: "Start preview", zh: "启动预览" },
  approveAndStart: { en: "Approve and start", zh: "批准并启动" },
  stop: { en: "Stop preview", zh: "停止预览" },
  log: { en: "Log", zh: "日志" },
  nothingYet: { en: "It has printed nothing yet.", zh: "还没有任何输出。" },

  stopped: { en: "Stopped", zh: "已停止" },
  unapproved: { en: "Needs approval", zh: "待批准" },
  starting: { en: "Starting", zh: "启动中" },
  running: { en: "Running", zh: "运行中" },
  offline: { en: "Offline", zh: "离线" },
  failed: { en: "Failed", zh: "失败" },

  approve: {
    en: "These settings in `ally.toml` are new. They run code that an agent can change.",
    zh: "`ally.toml` 中的这些设置是新的，它们会运行智能体可以修改的代码。",
  },
  ownerApproves: {
    en: "The project's owner has to approve its command.",
    zh: "需要项目所有者批准它的命令。",
  },
  ownerStarts: {
    en: "The project's owner or their agent can start it.",
    zh: "项目所有者或其智能体可以启动它。",
  },
  offlineHint: { en: "Its machine is out of reach.", zh: "无法连接到它所在的机器。" },

  idle: { en: "Nobody had used it for a while.", zh: "已有一段时间无人使用。" },
  time_limit: { en: "It reached its time limit.", zh: "已达到运行时限。" },
  task_closed: { en: "It stopped when the task was closed.", zh: "任务关闭时已停止。" },
  daemon_ended: { en: "Ally was stopped on its machine.", zh: "它所在机器上的 Ally 曾被停止。" },
  exited: { en: "The dev server has exited.", zh: "开发服务器已退出。" },
  never_listened: { en: "Nothing listened on `$PORT`.", zh: "没有程序监听 `$PORT`。" },
  not_started: { en: "It could not be started.", zh: "无法启动。" },
});
