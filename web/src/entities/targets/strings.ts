import { defineText } from "@/i18n/text";

export const useText = defineText("entities/targets", {
  setBy: { en: "Set by {{who}}", zh: "由 {{who}} 设置" },
});
