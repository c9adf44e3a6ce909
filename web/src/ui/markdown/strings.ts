import { defineText } from "@/i18n/text";

export const useText = defineText("ui/markdown", {
  showAll: { en: "Show the rest", zh: "展开全文" },
  image: { en: "Image at {{host}}", zh: "来自 {{host}} 的图片" },
});
