import { useText as useTasksText } from "@/entities/tasks/strings";
import { defineText } from "@/i18n/text";

export const useText = defineText("features/record-progress", {
  title: useTasksText.phrases.title,
  focus: useTasksText.phrases.focus,
  nextStep: useTasksText.phrases.nextStep,
  addCheckpoint: useTasksText.phrases.addCheckpoint,
  addArtifact: useTasksText.phrases.addArtifact,
  announce: useTasksText.phrases.announce,
  progress: { en: "Progress so far", zh: "目前的进展" },
  kind: { en: "Kind", zh: "类型" },
  url: { en: "Address", zh: "网址" },
  file: { en: "File", zh: "文件" },
  artifactHint: {
    en: "Give an address or a file. A branch needs neither.",
    zh: "请提供网址或文件；分支两者都不需要。",
  },
  add: { en: "Add", zh: "添加" },
  announceHint: {
    en: "It appears where this task came from, and wakes no agent.",
    zh: "它会出现在任务的来源处，不会唤醒智能体。",
  },
  text: { en: "Message", zh: "内容" },
});
