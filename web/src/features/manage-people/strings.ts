import { defineText } from "@/i18n/text";

export const useText = defineText("features/manage-people", {
  invite: { en: "Invite a person", zh: "邀请成员" },
  inviteUse: {
    en: "Send this link to one person. They choose their own handle, and how they sign in.",
    zh: "把这条链接发给一个人，对方将自行设置用户名和登录方式。",
  },
  newWorkspace: { en: "New workspace", zh: "新建工作区" },
  workspaceName: { en: "Name", zh: "名称" },
  create: { en: "Create", zh: "创建" },
  workspaceUse: {
    en: "This link signs in the new workspace's admin. Opening it in this browser signs you out of this workspace.",
    zh: "这条链接用于以新工作区管理员的身份登录。在此浏览器中打开会退出当前工作区。",
  },
});
