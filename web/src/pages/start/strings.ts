import { defineText } from "@/i18n/text";

export const useText = defineText("pages/start", {
  start: { en: "Get started", zh: "快速开始" },
});
