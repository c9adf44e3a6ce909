import { useText as useTasksText } from "@/entities/tasks/strings";
import { defineText } from "@/i18n/text";

export const useText = defineText("features/send-to-task", {
  createTask: useTasksText.phrases.createTask,
  setFocus: useTasksText.phrases.setFocus,
  setTarget: useTasksText.phrases.setTarget,
  stopReferring: { en: "Do not refer to it", zh: "取消引用" },
  toThread: { en: "Send to the thread", zh: "发送到话题" },
  task_only: { en: "Send to the focused task", zh: "发送到焦点任务" },
  both: { en: "Send to both", zh: "同时发送到两处" },
  chip_task_only: { en: "Only to", zh: "仅发送到" },
  chip_both: { en: "Also to", zh: "同时发送到" },
  chip_ask: { en: "Agents work in", zh: "智能体所在任务" },
  sendHereOnly: { en: "Leave the task out", zh: "不关联任务" },
  ask: { en: "Ask agent in this task", zh: "在此任务中询问智能体" },
});
