import { useText as useTasksText } from "@/entities/tasks/strings";
import { defineText } from "@/i18n/text";

export const useText = defineText("pages/board", {
  tasksOf: useTasksText.phrases.tasksOf,
  newTask: useTasksText.phrases.newTask,
  columns: useTasksText.phrases.columns,
  find: useTasksText.phrases.find,
  nobody: useTasksText.phrases.nobody,
  assignee: useTasksText.phrases.assignee,
  backTo: { en: "Back to {{title}}", zh: "返回 {{title}}" },
  list: { en: "List", zh: "列表" },
  anyone: { en: "Any assignee", zh: "所有负责人" },
  none: { en: "No tasks yet", zh: "还没有任务" },
  noneHint: {
    en: "Work that lasts gets a task, and its progress stays out of the chat. Create one, or ask an agent to plan a job.",
    zh: "需要持续推进的工作可以建成任务，进展不会打扰聊天。新建一个，或请智能体来规划。",
  },
  noMatch: { en: "No task matches", zh: "没有符合条件的任务" },
  noMatchHint: { en: "Try other words, or another assignee.", zh: "试试其他关键词或负责人。" },
});
