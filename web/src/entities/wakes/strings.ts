import { defineText } from "@/i18n/text";

export const useText = defineText("entities/wakes", {
  viewRun: { en: "View run", zh: "查看运行" },
  approveMeaning: {
    en: "Approving quotes the message to your agent, and starts one guest run.",
    zh: "批准后，这条消息会被引用给你的智能体，并启动一次访客运行。",
  },
});
