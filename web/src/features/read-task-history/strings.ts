import { defineText } from "@/i18n/text";

/** By `HistoryKind`. */
export const useHistoryText = defineText("history-kinds", {
  discussion: { en: "Discussion", zh: "讨论" },
  checkpoint: { en: "Checkpoints", zh: "检查点" },
  artifact: { en: "Artifacts", zh: "产出" },
  activity: { en: "Activity", zh: "动态" },
  review: { en: "Reviews", zh: "评审" },
});
