import { defineText } from "@/i18n/text";

/** What each `SettingName` means. A key has `_` in place of the name's dot. */
export const useMeaningText = defineText("setting-meanings", {
  confine: {
    en: "Runs go without Ally's sandbox, and can read your keys and Ally's data. Sealed runs and untrusted guests' stay in it.",
    zh: "运行将不受 Ally 沙箱的限制，可以读取你的密钥和 Ally 的数据。密封运行和未受信任的访客运行仍在沙箱中。",
  },
  network_allow: {
    en: "Commands can reach these hosts without asking.",
    zh: "命令无需询问即可访问这些主机。",
  },
  sandbox: {
    en: "Sealed runs go without a sandbox, and can reach the machine's files.",
    zh: "密封运行将没有沙箱保护，可以访问机器上的文件。",
  },
  sealed_inputs: { en: "Sealed runs can read these folders.", zh: "密封运行可以读取这些文件夹。" },
  memory_terminal: {
    en: "From now on, your terminal sessions in this project enter its memory, for you alone.",
    zh: "从现在起，你在此项目中的终端会话将进入项目记忆，且仅供你本人使用。",
  },
  worktrees_setup: {
    en: "This runs in each new worktree, with the rights of the agent's commands.",
    zh: "该命令会在每个新的工作树中运行，权限与智能体的命令相同。",
  },
  worktrees_copy: {
    en: "These are copied into each worktree, where agents can read them.",
    zh: "这些文件会复制到每个工作树中，智能体可以读取。",
  },
  worktrees_check: {
    en: "This checks each task's work, in the sandbox.",
    zh: "该命令会在沙箱中检查每个任务的成果。",
  },
  worktrees_preview: {
    en: "This serves a task's preview, from the sandbox.",
    zh: "该命令会在沙箱中提供任务的预览。",
  },
  worktrees_teardown: {
    en: "This runs in the sandbox before a worktree is removed.",
    zh: "删除工作树之前，该命令会在沙箱中运行。",
  },
  forge_kind: {
    en: "Your login for this kind of forge is sent to the project's forge.",
    zh: "你在此类代码托管平台上的登录凭据会发送给项目的代码托管平台。",
  },
  forge_url: {
    en: "Your login for the forge is sent to this address.",
    zh: "你的代码托管平台登录凭据会发送到这个地址。",
  },
  forge_label: {
    en: "An issue becomes a task when someone with write access gives it this label.",
    zh: "有写权限的人给议题加上此标签后，议题会成为任务。",
  },
  forge_read: {
    en: "Agents read these accounts on the forge, in untrusted runs.",
    zh: "智能体会在未受信任的运行中阅读这些账号在代码托管平台上的留言。",
  },
  forge_trust: {
    en: "These accounts direct agents, with all their permissions.",
    zh: "这些账号可以指挥智能体，并动用其全部权限。",
  },
  forge_trust_writers: {
    en: "Everyone with write access on the forge directs agents, with all their permissions.",
    zh: "代码托管平台上所有有写权限的人都可以指挥智能体，并动用其全部权限。",
  },
  forge_open_pull_requests: {
    en: "Finished work is pushed, and gets a pull request, without asking.",
    zh: "已完成的工作无需询问即会推送并创建拉取请求。",
  },
  forge_push_fixes: {
    en: "Work that passes the check is pushed to its pull request without asking.",
    zh: "通过检查的工作无需询问即会推送到它的拉取请求。",
  },
  forge_auto_merge: {
    en: "A pull request is merged as you, once it is green and approved.",
    zh: "拉取请求通过检查并获批准后，会以你的身份合并。",
  },
  unconfined: {
    en: "The sandbox does not work here, so these commands, and the code of agents that they start, run as you.",
    zh: "沙箱在这台机器上不可用，因此这些命令以及它们启动的智能体代码都会以你的身份运行。",
  },
  worktrees_pull_request: {
    en: "This runs as you, with no sandbox, when you push a task's branch.",
    zh: "推送任务的分支时，该命令会以你的身份在沙箱之外运行。",
  },
});
