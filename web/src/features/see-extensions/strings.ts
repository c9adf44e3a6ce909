import { defineText } from "@/i18n/text";

export const useText = defineText("features/see-extensions", {
  open: { en: "Extensions", zh: "扩展" },
  title: { en: "Extensions of @{{handle}}", zh: "@{{handle}} 的扩展" },
  keptOn: {
    en: "It has these besides your own. They are kept on {{machine_name}}, and changed there.",
    zh: "除了你自己的配置，它还拥有以下内容。它们保存在 {{machine_name}} 上，也在那里修改。",
  },
  skills: { en: "Skills", zh: "技能" },
  addSkill: {
    en: "Add one with `ally agent skill add --agent {{handle}}`.",
    zh: "用 `ally agent skill add --agent {{handle}}` 添加。",
  },
  servers: { en: "MCP servers", zh: "MCP 服务器" },
  addServer: {
    en: "Add one with `ally agent mcp add --agent {{handle}}`.",
    zh: "用 `ally agent mcp add --agent {{handle}}` 添加。",
  },
  secrets: { en: "Secrets", zh: "密钥" },
  addSecret: {
    en: "Add one with `ally agent secret add --agent {{handle}}`.",
    zh: "用 `ally agent secret add --agent {{handle}}` 添加。",
  },
  forServer: { en: "For the MCP server {{name}}", zh: "用于 MCP 服务器 {{name}}" },
  forCommand: { en: "For the command {{name}}", zh: "用于命令 {{name}}" },
  forNothing: { en: "Nothing gets it", zh: "未提供给任何程序" },
  noValue: { en: "No value: add it again", zh: "缺少值，请重新添加" },
});
