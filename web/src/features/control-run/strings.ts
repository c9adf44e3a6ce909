import { defineText } from "@/i18n/text";

export const useText = defineText("features/control-run", {
  stop: { en: "Stop", zh: "停止" },
  steer: { en: "Steer", zh: "插入本轮" },
  steerHint: { en: "Put this into the turn that is running", zh: "把这条消息插入正在进行的一轮" },
  continue: { en: "Continue", zh: "继续" },
  continueOn: { en: "Continue on {{engine}}", zh: "改用 {{engine}} 继续" },
  continueQuestion: { en: "Continue on {{engine}}?", zh: "改用 {{engine}} 继续？" },
  continueConsequence: {
    en: "That becomes the agent's engine, and its sessions start anew from a summary.",
    zh: "智能体将改用该引擎，它的会话会从摘要重新开始。",
  },
});
