import { defineText } from "@/i18n/text";

export const useText = defineText("audit", {
  title: { en: "Audit log", zh: "审计日志" },
  open: { en: "View log", zh: "查看日志" },
  newestFirst: { en: "Newest first", zh: "最新记录在前" },
  purpose: {
    en: "Sign-ins, and changes to who can reach what. It holds nobody's words.",
    zh: "记录登录和访问权限的变更，不含任何人的消息内容。",
  },
  none: { en: "Nothing is recorded yet", zh: "还没有记录" },
  adminOnly: { en: "Only admins can read this", zh: "仅管理员可以查看" },
  askOne: { en: "Ask one. They are marked under People.", zh: "请联系管理员，可在“成员”中找到。" },
});
