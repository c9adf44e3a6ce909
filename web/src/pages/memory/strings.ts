import { useText as useMemoryText } from "@/entities/memory/strings";
import { defineText } from "@/i18n/text";

export const useText = defineText("pages/memory", {
  add: useMemoryText.phrases.add,
  memory: { en: "Memory", zh: "记忆" },
  memoryOf: { en: "Memory of {{name}}", zh: "{{name}} 的记忆" },
  longTerm: { en: "Long-term", zh: "长期记忆" },
  longTermHint: {
    en: "Each new session is given the core, which holds {{used}} of {{limit}}.",
    zh: "每个新会话都会得到核心记忆，目前已用 {{used}}，上限 {{limit}}。",
  },
  notes: { en: "Latest daily notes", zh: "最近的每日笔记" },
  none: { en: "Nothing is remembered yet", zh: "还没有任何记忆" },
  noneHint: {
    en: "Add an entry, or tell the agent to remember something. Each night's digest adds what lasts.",
    zh: "可以添加一条，或让智能体记住某件事。每晚的整理也会记下长期有效的内容。",
  },
  placesHint: {
    en: "What you add is given everywhere. What a digest learnt is given only where every reader could read its source.",
    zh: "你添加的内容在各处都会提供给智能体。整理得到的内容，只在所有读者都能看到其来源的地方提供。",
  },
  files: { en: "Files", zh: "文件" },
  filesHint: {
    en: "They lie in the project's folder. Edit them here, or in any editor.",
    zh: "它们就在项目文件夹中，可以在这里或任何编辑器中修改。",
  },
  allEntries: { en: "All entries", zh: "全部记忆" },
});
