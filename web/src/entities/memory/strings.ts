import { defineText } from "@/i18n/text";

export const useText = defineText("entities/memory", {
  add: { en: "Add", zh: "添加" },
});
