import { defineText } from "@/i18n/text";

export const useText = defineText("entities/agents", {
  agents: { en: "Agents", zh: "智能体" },
  idle: { en: "Idle", zh: "空闲" },
  queued: { en: "Queued", zh: "排队中" },
  working: { en: "Working", zh: "工作中" },
  waiting: { en: "Waiting", zh: "等待中" },
  paused: { en: "Paused", zh: "已暂停" },
  stopped: { en: "Stopped", zh: "已下线" },
  machineOnline: { en: "{{machine}} online", zh: "{{machine}} 在线" },
  machineOffline: { en: "{{machine}} offline", zh: "{{machine}} 离线" },
  new: { en: "New agent", zh: "新建智能体" },
});
