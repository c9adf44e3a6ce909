import { defineText } from "@/i18n/text";

export const useText = defineText("entities/feishu", {
  feishu: { en: "Feishu", zh: "飞书" },
  mirrored: { en: "Mirrored in the Feishu group {{name}}", zh: "已镜像到飞书群 {{name}}" },
});
