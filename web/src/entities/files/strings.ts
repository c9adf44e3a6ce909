import { defineText } from "@/i18n/text";

export const useText = defineText("entities/files", {
  fileTooLarge: {
    en: "{{name}} is over the limit of {{limit}}. Send a smaller file, or a link to it.",
    zh: "{{name}} 超过了 {{limit}} 的上限。请发送较小的文件，或改发链接。",
  },
});
