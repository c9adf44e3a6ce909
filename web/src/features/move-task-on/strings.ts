import { defineText } from "@/i18n/text";

export const useText = defineText("features/move-task-on", {
  reply: { en: "Reply", zh: "回复" },
  yourReply: { en: "Your reply, in the task's discussion", zh: "你的回复（发到任务讨论中）" },
  send: { en: "Send", zh: "发送" },
  resume: { en: "Try again", zh: "重试" },
  cancel: { en: "Cancel task", zh: "取消任务" },
  keep: { en: "Keep it", zh: "保留" },
  cancelQuestion: { en: "Cancel “{{title}}”?", zh: "取消“{{title}}”？" },
  cancelConsequence: {
    en: "Its open subtasks are cancelled with it. Unmerged work is kept until you merge or discard it.",
    zh: "它未完成的子任务也会一并取消。未合并的工作会保留，直到你合并或放弃。",
  },
});
