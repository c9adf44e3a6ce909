import { defineText } from "@/i18n/text";

export const useText = defineText("pages/preview", {
  task: { en: "Preview of a task", zh: "任务预览" },
  project: { en: "Preview of your project", zh: "项目预览" },
  toTask: { en: "Go to the task", zh: "前往任务" },
});
