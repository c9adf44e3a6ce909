import { defineText } from "@/i18n/text";

export const useText = defineText("features/use-command", {
  commands: { en: "Commands", zh: "命令" },
  answer: { en: "The command's answer", zh: "命令的回复" },
  onlyYou: { en: "Only you see this", zh: "仅你可见" },
  dismiss: { en: "Dismiss", zh: "关闭" },
  resume: { en: "Resume {{number}}", zh: "继续会话 {{number}}" },
  viewRun: { en: "View run", zh: "查看运行" },
});
