import { defineText } from "@/i18n/text";

export const useText = defineText("entities/drafts", {
  tooManyFiles: {
    en: "A message carries up to {{limit}} files. Send the rest in another.",
    zh: "单条消息最多带 {{limit}} 个文件。其余请另发一条。",
  },
  uploadFailed: { en: "{{name}} was not attached. {{why}}", zh: "未能添加 {{name}}。{{why}}" },
});
