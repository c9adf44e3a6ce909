import { defineText } from "@/i18n/text";

export const useText = defineText("features/add-reaction", {
  reacted: { en: "{{emoji}} {{count}}: {{names}}", zh: "{{emoji}} {{count}} 人：{{names}}" },
});
