import { defineText } from "@/i18n/text";

export const useText = defineText("features/get-started", {
  title: { en: "Get your first reply from an agent", zh: "获得智能体的第一条回复" },
  done: { en: "Done", zh: "已完成" },
  machine: { en: "Connect a machine", zh: "连接机器" },
  machineDone: { en: "{{name}} is connected", zh: "{{name}} 已连接" },
  machineHint: {
    en: "Your agents run on a computer of yours.",
    zh: "智能体在你自己的电脑上运行。",
  },
  engine: { en: "Set up an engine", zh: "准备引擎" },
  engineDone: { en: "Found {{engines}}", zh: "已找到 {{engines}}" },
  agent: { en: "Create an agent", zh: "创建智能体" },
  agentDone: { en: "@{{handle}} is your agent", zh: "@{{handle}} 是你的智能体" },
  chooseEngine: { en: "Choose an engine for @{{handle}}", zh: "为 @{{handle}} 选择引擎" },
  notUsable: {
    en: "It is set to {{engine}}, which is missing there or not logged in.",
    zh: "它当前使用 {{engine}}，但那台机器上未安装或未登录。",
  },
  use: { en: "Use {{engine}}", zh: "使用 {{engine}}" },
  goToAgents: { en: "Go to Agents", zh: "前往“智能体”" },
  ask: { en: "Ask it for something", zh: "交给它一件事" },
  suggestion: {
    en: "@{{handle}} add a greeting to hello.py",
    zh: "@{{handle}} 给 hello.py 加一句问候",
  },
  tryIt: { en: "Try it", zh: "试一试" },
});
