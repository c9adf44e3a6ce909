import { defineText } from "@/i18n/text";

export const useText = defineText("entities/audit", {
  title: { en: "Audit log", zh: "审计日志" },
  open: { en: "View log", zh: "查看日志" },
  purpose: {
    en: "Sign-ins, and changes to who can reach what. It holds nobody's words.",
    zh: "记录登录和访问权限的变更，不含任何人的消息内容。",
  },
});
