import { useText as useTasksText } from "@/entities/tasks/strings";
import { defineText } from "@/i18n/text";

export const useText = defineText("features/create-task", {
  newTask: useTasksText.phrases.newTask,
  createTask: useTasksText.phrases.createTask,
  nobody: useTasksText.phrases.nobody,
  title: useTasksText.phrases.title,
  description: useTasksText.phrases.description,
  priority: useTasksText.phrases.priority,
  assignee: useTasksText.phrases.assignee,
  addSubtask: useTasksText.phrases.addSubtask,
  created: { en: "Task #{{number}} is on the board.", zh: "任务 #{{number}} 已加入看板。" },
  onBranch: { en: "Start on an existing branch", zh: "从现有分支开始" },
  branch: { en: "Branch", zh: "分支" },
  branchHint: {
    en: "The task begins with that branch's commits, and is pushed back to it.",
    zh: "任务会从该分支的提交开始，并推送回该分支。",
  },
  assigneeHint: {
    en: "An agent is woken to work on it. A person finds it in their inbox.",
    zh: "智能体会被唤醒来处理它；成员会在收件箱中看到它。",
  },
});
