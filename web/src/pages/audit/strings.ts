import { useText as useAuditText } from "@/entities/audit/strings";
import { defineText } from "@/i18n/text";

export const useText = defineText("pages/audit", {
  title: useAuditText.phrases.title,
  purpose: useAuditText.phrases.purpose,
  newestFirst: { en: "Newest first", zh: "最新记录在前" },
  none: { en: "Nothing is recorded yet", zh: "还没有记录" },
  adminOnly: { en: "Only admins can read this", zh: "仅管理员可以查看" },
  askOne: { en: "Ask one. They are marked under People.", zh: "请联系管理员，可在“成员”中找到。" },
});

/** The text for each `Audited`. */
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
  allowance_withdrawn: {
    en: "{{actor}} withdrew a host or command that a project was allowed",
    zh: "{{actor}} 撤销了项目中已允许的主机或命令",
  },
  workdir_chosen: { en: "{{actor}} chose a task's workdir", zh: "{{actor}} 选择了任务的工作目录" },
  bridge_changed: { en: "{{actor}} changed the Feishu bridge", zh: "{{actor}} 更改了飞书连接" },
  hook_created: { en: "{{actor}} made a hook", zh: "{{actor}} 创建了钩子" },
  hook_changed: { en: "{{actor}} changed a hook", zh: "{{actor}} 更改了钩子" },
  hook_rotated: { en: "{{actor}} gave a hook a new URL", zh: "{{actor}} 更换了钩子的地址" },
  hook_cancelled: { en: "{{actor}} cancelled a hook", zh: "{{actor}} 取消了钩子" },
  other: { en: "{{actor}}: {{action}}", zh: "{{actor}} 执行了 {{action}}" },
});

/**
 * The text for each detail of an audit entry, keyed by its name, or for a choice by its name and
 * value.
 */
export const useDetailText = defineText("audit-details", {
  purpose_invite: { en: "An invite", zh: "邀请链接" },
  purpose_sign_in: { en: "To sign in as {{subject}}", zh: "用于以 {{subject}} 的身份登录" },
  purpose_reset: { en: "To reset the password of {{subject}}", zh: "用于重置 {{subject}} 的密码" },
  by_reset: { en: "With a reset link", zh: "通过重置链接" },
  access_ended: { en: "Signed them out everywhere at once", zh: "已立即使其在所有设备上退出登录" },
  tokens_revoked: { en: "Revoked their tokens too", zh: "同时吊销了令牌" },
  invited_by: { en: "Invited by {{value}}", zh: "由 {{value}} 邀请" },
  conversation: { en: "In {{value}}", zh: "位于 {{value}}" },
  conversations: { en: "Only in {{value}}", zh: "仅限 {{value}}" },
  scope_read: { en: "Read", zh: "只读" },
  scope_send: { en: "Read and send", zh: "读取和发送" },
  scope_full: { en: "Full", zh: "完全权限" },
  owner: { en: "Agents of {{value}}", zh: "{{value}} 的智能体" },
  guest: { en: "Asked by {{value}}", zh: "由 {{value}} 发起" },
  expires_at: { en: "Until {{value}}", zh: "有效期至 {{value}}" },
  archived_true: { en: "Archived", zh: "已归档" },
  archived_false: { en: "Restored", zh: "已恢复" },
  run: { en: "Run {{value}}", zh: "运行 {{value}}" },
  kind_command: { en: "A command", zh: "命令" },
  kind_file_change: { en: "A change to files", zh: "修改文件" },
  kind_network: { en: "A host", zh: "访问主机" },
  kind_setup: { en: "The set-up command", zh: "初始化命令" },
  kind_settings: { en: "Settings in ally.toml", zh: "ally.toml 中的设置" },
  decision_allow_once: { en: "Allowed once", zh: "允许一次" },
  decision_allow_session: { en: "Allowed for the session", zh: "会话内允许" },
  decision_allow_project: { en: "Always allowed for the project", zh: "在项目中始终允许" },
  decision_deny: { en: "Denied", zh: "已拒绝" },
  provider_worktree: { en: "Its own worktree", zh: "独立的工作树" },
  provider_local: { en: "The project's folder", zh: "项目文件夹" },
  provider_sealed: { en: "A sealed workdir", zh: "密封的工作目录" },
  visibility_private: { en: "Private", zh: "私有" },
  visibility_public: { en: "Public", zh: "公开" },
  open_to_owner: { en: "Not open to members", zh: "不对成员开放" },
  open_to_members: { en: "Open to members", zh: "对成员开放" },
  permission_read_only: { en: "Read only", zh: "只读" },
  permission_ask: {
    en: "Works in a sandbox, and asks to leave it",
    zh: "在沙箱中工作，离开沙箱需询问",
  },
  permission_full: { en: "Does anything without asking", zh: "任何操作都无需询问" },
  trusted_ids: { en: "Trusts {{value}}", zh: "信任 {{value}}" },
  trusts_everyone_true: { en: "Trusts all members", zh: "信任所有成员" },
  trusts_everyone_false: { en: "Does not trust all members", zh: "并非信任所有成员" },
  memory_reach_everywhere: { en: "Memory everywhere", zh: "各处均使用记忆" },
  memory_reach_owner_dm: { en: "Memory only in its owner's DM", zh: "仅在所有者的私信中使用记忆" },
  sealed_true: { en: "Sealed", zh: "密封" },
  sealed_false: { en: "Not sealed", zh: "未密封" },
  agent: { en: "For {{value}}", zh: "用于 {{value}}" },
  trusted_true: { en: "Trusted", zh: "已信任" },
  trusted_false: { en: "Not trusted", zh: "未信任" },
  signature: { en: "Signature: {{value}}", zh: "签名：{{value}}" },
  change_set_up: { en: "Set it up", zh: "完成设置" },
  change_removed: { en: "Disconnected it", zh: "断开连接" },
  change_linked: { en: "Linked their account", zh: "关联账号" },
  change_unlinked: { en: "Unlinked their account", zh: "解除账号关联" },
  change_bound: { en: "Bound a group to {{subject}}", zh: "将群绑定到 {{subject}}" },
  change_unbound: { en: "Unbound a group from {{subject}}", zh: "解除群与 {{subject}} 的绑定" },
});
