import { defineText } from "@/i18n/text";

export const useText = defineText("delivery", {
  title: { en: "Delivery", zh: "投递详情" },
  mode: { en: "Routing", zh: "路由方式" },
  context: { en: "Context", zh: "上下文" },
  noAgents: {
    en: "No agent is in this conversation. An owner can add theirs under Members.",
    zh: "此对话中没有智能体。所有者可以在“成员”中添加。",
  },
  targeted: { en: "Targeted", zh: "唤醒对象" },
  excluded: { en: "Excluded", zh: "已排除" },
  blocked: { en: "Blocked", zh: "已拦截" },
  starts: { en: "Starts it", zh: "由此启动" },
  findsRunning: { en: "Finds it running", zh: "它已在运行" },
  member: { en: "In this conversation", zh: "在此对话中" },
  notMember: { en: "Not in this conversation", zh: "不在此对话中" },
  viewRun: { en: "View run", zh: "查看运行" },
  approveOnce: { en: "Approve once", zh: "批准一次" },
  approveMeaning: {
    en: "Approving quotes the message to your agent, and starts one guest run.",
    zh: "批准后，这条消息会被引用给你的智能体，并启动一次访客运行。",
  },
  runByHand: { en: "Run by hand", zh: "手动运行" },
  continue: { en: "Continue", zh: "继续" },
});
