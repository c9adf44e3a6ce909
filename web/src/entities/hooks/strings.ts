import { defineText } from "@/i18n/text";

export const useText = defineText("entities/hooks", {
  label: { en: "Hook: {{title}}", zh: "钩子：{{title}}" },
  briefHint: {
    en: "The agent gets this brief and what was sent, and none of the chat.",
    zh: "智能体只会得到这份说明和收到的内容，看不到聊天记录。",
  },
  trusted: { en: "Trusted", zh: "已信任" },
  signature: { en: "Signature", zh: "签名" },
  unsigned: { en: "None: the URL is enough", zh: "无：凭地址即可" },
  github: { en: "GitHub, Gitea or Forgejo", zh: "GitHub、Gitea 或 Forgejo" },
  gitlab: { en: "GitLab", zh: "GitLab 令牌" },
  standard: { en: "Standard Webhooks", zh: "Standard Webhooks 签名" },
  events: { en: "Only these events", zh: "仅限这些事件" },
  fields: { en: "Only where", zh: "仅当" },
  unless: { en: "Except where", zh: "排除" },
});
