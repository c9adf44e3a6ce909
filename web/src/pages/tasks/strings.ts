import { useText as useTasksText } from "@/entities/tasks/strings";
import { useText as useWorkspaceText } from "@/entities/workspace/strings";
import { defineText } from "@/i18n/text";

export const useText = defineText("pages/tasks", {
  allTasks: useWorkspaceText.phrases.allTasks,
  find: useTasksText.phrases.find,
  nobody: useTasksText.phrases.nobody,
  assignee: useTasksText.phrases.assignee,
  status: { en: "Status", zh: "状态" },
  priority: { en: "Priority", zh: "优先级" },
  board: { en: "Board", zh: "看板" },
  unfinished: { en: "Unfinished", zh: "未完成" },
  anyStatus: { en: "Any status", zh: "所有状态" },
  anyone: { en: "Any assignee", zh: "所有负责人" },
  anyPriority: { en: "Any priority", zh: "所有优先级" },
  anyBoard: { en: "All boards", zh: "所有看板" },
  none: { en: "No task matches", zh: "没有符合条件的任务" },
  noneHint: {
    en: "Try other words or filters. A new task is made on the board of a channel or DM.",
    zh: "试试其他关键词或筛选条件。新任务可在频道或私信的看板上创建。",
  },
});
