import { defineText } from "@/i18n/text";

export const useText = defineText("features/read-task-history", {
  history: { en: "History", zh: "历史" },
  show: { en: "Show", zh: "显示" },
  everything: { en: "Everything", zh: "全部" },
  author: { en: "Author", zh: "作者" },
  everyone: { en: "Everyone", zh: "所有人" },
  subtask: { en: "Subtask", zh: "子任务" },
  allTasks: { en: "With subtasks", zh: "含子任务" },
  thisTask: { en: "This task only", zh: "仅此任务" },
  earlier: { en: "Show earlier", zh: "显示更早的记录" },
  noEntries: { en: "Nothing matches these filters.", zh: "没有符合筛选条件的记录。" },
  inSource: { en: "See it in the source", zh: "在来源处查看" },
});

/** The text for each `HistoryKind`. */
export const useHistoryText = defineText("history-kinds", {
  discussion: { en: "Discussion", zh: "讨论" },
  checkpoint: { en: "Checkpoints", zh: "检查点" },
  artifact: { en: "Artifacts", zh: "产出" },
  activity: { en: "Activity", zh: "动态" },
  review: { en: "Reviews", zh: "评审" },
});
