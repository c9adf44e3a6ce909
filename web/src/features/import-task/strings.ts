import { defineText } from "@/i18n/text";

export const useText = defineText("features/import-task", {
  import: { en: "Import", zh: "导入" },
  title: { en: "Import an issue or a pull request", zh: "导入议题或拉取请求" },
  url: { en: "URL", zh: "网址" },
  urlHint: {
    en: "It is read with your login. A pull request's task goes on with its branch.",
    zh: "将以你的登录身份读取。拉取请求的任务会在它的分支上继续。",
  },
  agent: { en: "Agent", zh: "智能体" },
  agentHint: {
    en: "One of yours, whose project is that repository. It starts at once, unless a stranger wrote the text.",
    zh: "须是你的智能体，且其项目就是该仓库。它会立即开始，除非内容由陌生人所写。",
  },
  already: { en: "It was a task already.", zh: "它已经是任务了。" },
  withheld: {
    en: "A stranger wrote it, so it waits for you to release it.",
    zh: "内容由陌生人所写，需要你放行。",
  },
});
