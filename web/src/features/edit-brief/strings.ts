import { useText as useSchedulesText } from "@/entities/schedules/strings";
import { defineText } from "@/i18n/text";

export const useText = defineText("features/edit-brief", {
  instructions: useSchedulesText.phrases.instructions,
  inputs: useSchedulesText.phrases.inputs,
  output: useSchedulesText.phrases.output,
  if_blocked: useSchedulesText.phrases.if_blocked,
  title: { en: "Title", zh: "标题" },
  agent: { en: "Agent", zh: "智能体" },
  destination: { en: "Post results in", zh: "结果发布到" },
  rewrittenMeanwhile: {
    en: "Its brief was rewritten meanwhile. The parts that you have not touched show the new text.",
    zh: "任务说明刚被改写。你没有改动的部分已显示为新的内容。",
  },
});
