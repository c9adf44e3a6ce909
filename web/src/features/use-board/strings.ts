import { useText as useTasksText } from "@/entities/tasks/strings";
import { defineText } from "@/i18n/text";

export const useText = defineText("features/use-board", {
  columns: useTasksText.phrases.columns,
  move: { en: "Move #{{number}}", zh: "移动 #{{number}}" },
  moveHint: {
    en: "Press Space to pick the task up, the arrow keys to choose a column, and Space to drop it. Escape cancels.",
    zh: "按空格键拿起任务，用方向键选择一栏，再按空格键放下。按 Esc 取消。",
  },
  isOver: { en: "The task is over {{status}}.", zh: "任务位于“{{status}}”上方。" },
  dropped: { en: "The task moved to {{status}}.", zh: "任务已移到“{{status}}”。" },
  notMoved: { en: "The task stays where it was.", zh: "任务留在原处。" },
});
