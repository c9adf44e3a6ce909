import { defineText } from "@/i18n/text";

export const useText = defineText("audit", {
  title: { en: "Audit log", zh: "审计日志" },
  open: { en: "View log", zh: "查看日志" },
  newestFirst: { en: "Newest first", zh: "最新记录在前" },
  purpose: {
    en: "Sign-ins, and changes to who can reach what. It holds nobody's words.",
    zh: "记录登录和访问权限的变更，不含任何人的消息内容。",
  },
  none: { en: "Nothing is recorded yet", zh: "还没有记录" },
  adminOnly: { en: "Only admins can read this", zh: "仅管理员可以查看" },
  askOne: { en: "Ask one. They are marked under People.", zh: "请联系管理员，可在“成员”中找到。" },
});

/** By `Audited`. */
export const useActionText = defineText("audit-actions", {
  workspace_created: {
    en: "{{actor}} created another workspace",
    zh: "{{actor}} 创建了另一个工作区",
  },
  joined: { en: "{{actor}} joined", zh: "{{actor}} 加入了工作区" },
  signed_in: { en: "{{actor}} signed in", zh: "{{actor}} 登录了" },
  password_changed: { en: "{{actor}} changed their password", zh: "{{actor}} 修改了密码" },
  link_issued: { en: "{{actor}} issued a one-time link", zh: "{{actor}} 生成了一次性链接" },
  token_created: { en: "{{actor}} created a token", zh: "{{actor}} 创建了令牌" },
  token_revoked: { en: "{{actor}} revoked a token", zh: "{{actor}} 吊销了令牌" },
  deactivated: { en: "{{actor}} deactivated {{subject}}", zh: "{{actor}} 停用了 {{subject}}" },
  reactivated: { en: "{{actor}} reactivated {{subject}}", zh: "{{actor}} 重新启用了 {{subject}}" },
  member_added: {
    en: "{{actor}} added {{subject}} to a channel",
    zh: "{{actor}} 将 {{subject}} 加入了频道",
  },
  member_removed: {
    en: "{{actor}} removed {{subject}} from a conversation",
    zh: "{{actor}} 将 {{subject}} 移出了对话",
  },
  channel_archived: {
    en: "{{actor}} archived or restored {{subject}}",
    zh: "{{actor}} 归档或恢复了 {{subject}}",
  },
  grant_given: {
    en: "{{actor}} let {{subject}} work with their agents",
    zh: "{{actor}} 允许 {{subject}} 使用其智能体",
  },
  grant_ended: {
    en: "{{actor}} stopped sharing agents with {{subject}}",
    zh: "{{actor}} 停止向 {{subject}} 共享智能体",
  },
  machine_admitted: {
    en: "{{actor}} connected the machine {{subject}}",
    zh: "{{actor}} 连接了机器 {{subject}}",
  },
  machine_revoked: {
    en: "{{actor}} revoked the machine {{subject}}",
    zh: "{{actor}} 吊销了机器 {{subject}}",
  },
  agent_configured: { en: "{{actor}} configured {{subject}}", zh: "{{actor}} 配置了 {{subject}}" },
  wake_approved: {
    en: "{{actor}} approved a wake of {{subject}}",
    zh: "{{actor}} 批准了对 {{subject}} 的唤醒",
  },
  approval_answered: {
    en: "{{actor}} answered an approval for {{subject}}",
    zh: "{{actor}} 答复了 {{subject}} 的审批",
  },
  workdir_chosen: { en: "{{actor}} chose a task's workdir", zh: "{{actor}} 选择了任务的工作目录" },
  bridge_changed: { en: "{{actor}} changed the Feishu bridge", zh: "{{actor}} 更改了飞书连接" },
  other: { en: "{{actor}}: {{action}}", zh: "{{actor}} 执行了 {{action}}" },
});
