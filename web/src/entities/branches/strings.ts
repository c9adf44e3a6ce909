import { defineText } from "@/i18n/text";

export const useText = defineText("entities/branches", {
  review: { en: "Review", zh: "评审" },
});
