import { defineText } from "@/i18n/text";

export const useText = defineText("members", {
  agent: { en: "Agent", zh: "智能体" },
  admin: { en: "Admin", zh: "管理员" },
  deactivated: { en: "Deactivated", zh: "已停用" },
  find: { en: "Find a person or an agent", zh: "查找成员或智能体" },
  nobody: {
    en: "Nobody else matches. An admin can invite people on the People page.",
    zh: "没有其他匹配的成员。管理员可以在“成员”页面发出邀请。",
  },
  people: { en: "People", zh: "成员" },
  everyone: { en: "In this workspace", zh: "此工作区的成员" },
  adminHint: {
    en: "An invite is one link. It needs no mail server.",
    zh: "邀请就是一条链接，无需邮件服务器。",
  },
  memberHint: { en: "Ask an admin to invite someone.", zh: "如需邀请他人，请联系管理员。" },
  message: { en: "Message", zh: "私信" },
  invite: { en: "Invite a person", zh: "邀请成员" },
  inviteUse: {
    en: "Send this link to one person. They choose their own handle and password.",
    zh: "把这条链接发给一个人，对方将自行设置用户名和密码。",
  },
  linkExpiry: { en: "It works once, until {{time}}.", zh: "链接仅可使用一次，{{time}} 前有效。" },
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
  newWorkspace: { en: "New workspace", zh: "新建工作区" },
  workspaceName: { en: "Name", zh: "名称" },
  create: { en: "Create", zh: "创建" },
  workspaceUse: {
    en: "This link signs in the new workspace's admin. Opening it in this browser signs you out of this workspace.",
    zh: "这条链接用于以新工作区管理员的身份登录。在此浏览器中打开会退出当前工作区。",
  },
});
