import { useText as useWakesText } from "@/entities/wakes/strings";
import { defineText } from "@/i18n/text";

export const useText = defineText("features/release-wake", {
  approveMeaning: useWakesText.phrases.approveMeaning,
  approveOnce: { en: "Approve once", zh: "批准一次" },
  runByHand: { en: "Run by hand", zh: "手动运行" },
  add: { en: "Add @{{handle}} to this channel", zh: "把 @{{handle}} 加入此频道" },
  addAndWake: { en: "Add @{{handle}} and wake it", zh: "加入 @{{handle}} 并唤醒它" },
  continue: { en: "Continue", zh: "继续" },
});
