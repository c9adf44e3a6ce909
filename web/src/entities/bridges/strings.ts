import { defineText } from "@/i18n/text";

export const useText = defineText("entities/bridges", {
  feishu: { en: "Feishu", zh: "飞书" },
  feishuMirror: { en: "Mirrored in the Feishu group {{name}}", zh: "已镜像到飞书群 {{name}}" },
  slackMirror: {
    en: "Mirrored in the Slack channel {{name}}",
    zh: "已镜像到 Slack 频道 {{name}}",
  },
});
