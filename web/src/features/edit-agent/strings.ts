import { useText as useAgentsText } from "@/entities/agents/strings";
import { defineText } from "@/i18n/text";

export const useText = defineText("features/edit-agent", {
  new: useAgentsText.phrases.new,
  stop: { en: "Stop", zh: "暂时下线" },
  stopHint: {
    en: "Take it offline. What it is asked waits.",
    zh: "让它下线，发给它的请求会等待。",
  },
  create: { en: "Create", zh: "创建" },
  save: { en: "Save", zh: "保存" },
  editTitle: { en: "Edit @{{handle}}", zh: "编辑 @{{handle}}" },
  handle: { en: "Handle", zh: "用户名" },
  handleHint: {
    en: "How people mention it, as in @scout.",
    zh: "大家用它来提及智能体，例如 @小助手。",
  },
  displayName: { en: "Display name", zh: "显示名称" },
  description: { en: "Description", zh: "简介" },
  machine: { en: "Machine", zh: "机器" },
  engine: { en: "Engine", zh: "引擎" },
  engineMissing: { en: "{{engine}} (not found)", zh: "{{engine}}（未找到）" },
  project: { en: "Project", zh: "项目" },
  newProject: { en: "A new, empty folder", zh: "新建空文件夹" },
  dailyReport: { en: "Send me a daily report on its project", zh: "每天给我发送其项目的日报" },
  dailyReportHint: {
    en: "At 18:00, in your DM with the project's agent. It costs no tokens.",
    zh: "每天 18:00 发到你与项目智能体的私信，不消耗 token。",
  },
  reportFailed: {
    en: "The agent was made, but its report is still off. Turn it on under Projects.",
    zh: "智能体已创建，但日报尚未开启。请在“项目”中开启。",
  },
  projectHint: {
    en: "To work in a folder of yours, run `ally project add` in it.",
    zh: "如需使用已有的文件夹，请在其中运行 `ally project add`。",
  },
  visibility: { en: "What it reads", zh: "可读取的内容" },
  private: {
    en: "Private: only your side",
    zh: "私有：只读取对话中你这一方的内容",
  },
  public: { en: "Public: all of its conversations", zh: "公开：读取所在对话的全部内容" },
  openTo: { en: "Who can wake it", zh: "谁可以唤醒它" },
  owner: { en: "Only you", zh: "只有你" },
  members: { en: "Anyone in its conversations", zh: "所在对话中的任何人" },
  privateHint: {
    en: "It reads you, the people with whom you share a conversation, and what you quote. Only you and they can wake it.",
    zh: "它只读取你和你的共享对象写下的内容，以及你引用的内容。也只有你们能唤醒它。",
  },
  publicHint: {
    en: "It reads what anyone has written in its conversations, earlier messages too.",
    zh: "它会读取任何人在其所在对话中写下的内容，包括以前的消息。",
  },
  trust: { en: "Whom it trusts", zh: "信任的人" },
  trustHint: {
    en: "Others' runs are read-only until you approve. A trusted person's runs get its full permission level, and that person answers their approvals. Trust alone lets nobody wake it.",
    zh: "他人发起的运行在你批准前只读。受信任的人则享有它的全部权限，并自行处理审批。信任本身不会让对方能够唤醒它。",
  },
  trustNobody: { en: "Only you", zh: "只有你" },
  trustSome: { en: "People that you name", zh: "你指定的成员" },
  trustEveryone: { en: "All members", zh: "所有成员" },
  nobodyElse: { en: "Nobody else has joined yet.", zh: "还没有其他成员加入。" },
  autoWake: { en: "Auto-wake", zh: "自动唤醒" },
  autoWakeHint: {
    en: "When off, each wake is blocked until you run it by hand.",
    zh: "关闭后，每次唤醒都会被拦截，直到你手动运行。",
  },
  permission: { en: "What it may do", zh: "权限" },
  read_only: { en: "Read only", zh: "只读" },
  ask: { en: "Work in a sandbox; ask to leave it", zh: "在沙箱中工作，离开沙箱需询问" },
  permissionHint: {
    en: "With “Work in a sandbox”, it edits its project and runs commands unasked. It asks only to leave the sandbox, or to reach a new host.",
    zh: "选择“在沙箱中工作”时，它无需询问即可修改项目和运行命令。只有离开沙箱或访问新的主机时才会询问。",
  },
  full: { en: "Anything, without asking", zh: "任何操作都无需询问" },
  deactivate: { en: "Deactivate", zh: "停用" },
  deactivateQuestion: { en: "Deactivate @{{handle}}?", zh: "停用 @{{handle}}？" },
  deactivateConsequence: {
    en: "Its runs stop, and nothing wakes it until you reactivate it. Its messages and its project folder stay.",
    zh: "它的运行会停止，重新启用之前无法被唤醒。消息和项目文件夹会保留。",
  },
});

export const useSettingsText = defineText("agent-settings", {
  model: { en: "Model", zh: "模型" },
  enginesOwn: { en: "Engine's own", zh: "跟随引擎" },
  engineWarning: {
    en: "One engine cannot resume another's sessions. They start anew, from a summary.",
    zh: "引擎之间无法继续彼此的会话。会话将从摘要重新开始。",
  },
  mode: { en: "Default mode", zh: "默认模式" },
  budget: { en: "Daily token budget", zh: "每日 token 预算" },
  costBudget: { en: "Daily budget in US$", zh: "每日预算（美元）" },
  noBudget: { en: "No limit", zh: "不限" },
  memoryReach: { en: "Where it is given memory", zh: "在哪里使用记忆" },
  everywhere: { en: "Wherever you or trusted people ask", zh: "你或受信任的人提问的任何地方" },
  owner_dm: { en: "Only in your DM with it", zh: "仅在你与它的私信中" },
  sealed: { en: "Sealed", zh: "密封运行" },
  sealedHint: {
    en: "For untrusted input: its runs see their attachments, and neither the project nor the network.",
    zh: "用于不可信的输入：它的运行只能看到附件，无法访问项目和网络。",
  },
});

export const useSharingText = defineText("features/edit-agent/sharing", {
  instructions: { en: "Instructions", zh: "指令" },
  instructionsTitle: { en: "Instructions of @{{handle}}", zh: "@{{handle}} 的指令" },
  instructionsHint: {
    en: "Given to each of its runs, also to guests'. Only you and its maintainers can open them.",
    zh: "它的每次运行都会收到这些指令，包括访客的运行。只有你和维护者可以查看。",
  },
  noInstructions: { en: "It has none.", zh: "还没有指令。" },
  maintainers: { en: "Maintainers", zh: "维护者" },
  maintainersTitle: { en: "Maintainers of @{{handle}}", zh: "@{{handle}} 的维护者" },
  grants: {
    en: "In the conversations that they read, a maintainer can:",
    zh: "在自己能看到的对话中，维护者可以：",
  },
  grantsWork: {
    en: "give it work that edits files and runs commands in its sandbox on {{machine_name}}, with the project's memory, your MCP servers and whatever uses its secrets, and choose a task's model",
    zh: "让它在 {{machine_name}} 的沙箱中修改文件、运行命令，使用项目记忆、你的 MCP 服务器和用到其密钥的工具，并为任务选择模型",
  },
  grantsApprovals: {
    en: "allow it hosts, also the services on {{machine_name}}, and edits in its workdir",
    zh: "允许它访问主机（包括 {{machine_name}} 上的服务）、修改工作目录中的文件",
  },
  grantsReading: {
    en: "read its instructions and its task runs, and stop its runs",
    zh: "查看它的指令和任务运行记录，并停止它的运行",
  },
  grantsDelivery: {
    en: "merge its branches into your checkout, push them with your login, and discard them",
    zh: "把它的分支合并到你的检出目录、以你的身份推送，或放弃分支",
  },
  grantsNot: {
    en: "They cannot let it out of the sandbox, allow anything for good, approve or deliver a change to ally.toml, skip the check, or see a run that was given what only you may read.",
    zh: "维护者不能让它离开沙箱、设置长期允许、批准或交付 ally.toml 的改动、跳过检查，也看不到使用了你私人内容的运行。",
  },
  notOpen: {
    en: "Only you can wake it. To let members give it work, make it public and open it to them.",
    zh: "目前只有你能唤醒它。若要让成员给它派活，请将它设为公开并向成员开放。",
  },
});
