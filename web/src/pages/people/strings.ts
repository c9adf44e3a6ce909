import { defineText } from "@/i18n/text";

export const useText = defineText("pages/people", {
  people: { en: "People", zh: "成员" },
  everyone: { en: "In this workspace", zh: "此工作区的成员" },
  adminHint: {
    en: "An invite is one link. It needs no mail server.",
    zh: "邀请就是一条链接，无需邮件服务器。",
  },
  memberHint: { en: "Ask an admin to invite someone.", zh: "如需邀请他人，请联系管理员。" },
  message: { en: "Message", zh: "私信" },
  deactivate: { en: "Deactivate", zh: "停用" },
  deactivateQuestion: { en: "Deactivate @{{handle}}?", zh: "停用 @{{handle}}？" },
  deactivateConsequence: {
    en: "They are signed out everywhere, and their tokens, machines and agents stop working. Their messages stay.",
    zh: "对方将在所有设备上退出登录，其令牌、机器和智能体都会失效。已发送的消息会保留。",
  },
  reactivate: { en: "Reactivate", zh: "重新启用" },
  otherWorkspace: { en: "Another workspace", zh: "其他工作区" },
  otherWorkspaceHint: {
    en: "This server can hold another team. Nothing crosses between workspaces.",
    zh: "这台服务器可以容纳其他团队。工作区之间互不相通。",
  },
});
