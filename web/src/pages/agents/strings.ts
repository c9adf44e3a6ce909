import { useText as useAgentsText } from "@/entities/agents/strings";
import { useSharingText } from "@/features/edit-agent/strings";
import { useText as useMoveText } from "@/features/move-agent/strings";
import { useText as useExtensionsText } from "@/features/see-extensions/strings";
import { defineText } from "@/i18n/text";

export const useText = defineText("pages/agents", {
  agents: useAgentsText.phrases.agents,
  new: useAgentsText.phrases.new,
  start: { en: "Start", zh: "上线" },
  sessions: { en: "Sessions", zh: "会话" },
  sealedBadge: { en: "Sealed", zh: "密封" },
  yours: { en: "Your agents", zh: "你的智能体" },
  yoursHint: {
    en: "Each runs on one of your machines, in one project. Add it to a channel, or message it.",
    zh: "每个智能体都在你的某台机器上、某个项目中运行。可以把它添加到频道，或直接私信它。",
  },
  others: { en: "Other people's agents", zh: "其他人的智能体" },
  none: { en: "You have no agent yet", zh: "你还没有智能体" },
  noneHint: { en: "Create one on a machine of yours.", zh: "在你的一台机器上创建一个吧。" },
  noMachineHint: {
    en: "An agent runs on a machine of yours. Add a machine first.",
    zh: "智能体需要在你的机器上运行。请先添加一台机器。",
  },
  addMachine: { en: "Add a machine", zh: "添加机器" },
  ownedBy: { en: "owned by @{{handle}}", zh: "属于 @{{handle}}" },
  maintainedBy: { en: "maintained by {{people}}", zh: "维护者：{{people}}" },
  more: { en: "More for @{{handle}}", zh: "@{{handle}} 的更多操作" },
  instructions: useSharingText.phrases.instructions,
  maintainers: useSharingText.phrases.maintainers,
  extensions: useExtensionsText.phrases.open,
  move: useMoveText.phrases.move,
  deactivated: { en: "Deactivated", zh: "已停用" },
  message: { en: "Message", zh: "私信" },
  resume: { en: "Resume", zh: "恢复" },
  edit: { en: "Edit", zh: "编辑" },
  publicBadge: { en: "Public", zh: "公开" },
  openBadge: { en: "Open to members", zh: "对成员开放" },
  autoWakeOff: { en: "Auto-wake off", zh: "自动唤醒已关闭" },
  reactivate: { en: "Reactivate", zh: "重新启用" },
});
