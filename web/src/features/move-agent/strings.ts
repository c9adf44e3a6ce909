import { defineText } from "@/i18n/text";

export const useText = defineText("features/move-agent", {
  move: { en: "Move", zh: "迁移" },
  title: { en: "Move @{{handle}}", zh: "迁移 @{{handle}}" },
  keeps: {
    en: "It keeps its handle, conversations, schedules and tasks. Its sessions start anew, each from a summary.",
    zh: "它的用户名、对话、定时任务和任务都会保留。各个会话会根据摘要重新开始。",
  },
  machine: { en: "Machine", zh: "机器" },
  project: { en: "Project", zh: "项目" },
  newProject: { en: "A new, empty project", zh: "新的空项目" },
  stays: {
    en: "Memory and what is allowed stay with the old project. Its own skills, MCP servers and secrets stay on the old machine.",
    zh: "记忆和已允许的内容留在原项目。它自己的技能、MCP 服务器和密钥留在原机器。",
  },
  anyway: { en: "Move anyway", zh: "仍然迁移" },
});
