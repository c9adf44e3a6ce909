import { useText as useTasksText } from "@/entities/tasks/strings";
import { defineText } from "@/i18n/text";

export const useText = defineText("features/set-active-task", {
  threadFocus: useTasksText.phrases.threadFocus,
  setFocus: useTasksText.phrases.setFocus,
  setTarget: useTasksText.phrases.setTarget,
  targetSet: {
    en: "Done. Runs there now work in this task.",
    zh: "已设置。那里的运行现在会在此任务中进行。",
  },
  clearFocus: { en: "Clear the focus", zh: "清除焦点" },
  clearTarget: { en: "Clear the target of {{who}}", zh: "清除 {{who}} 的当前任务" },
  activeTasks: { en: "Active tasks", zh: "当前任务" },
});
