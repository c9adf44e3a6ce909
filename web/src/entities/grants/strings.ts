import { defineText } from "@/i18n/text";

export const useGrantText = defineText("grants", {
  title: { en: "Share with agents", zh: "与智能体共享" },
  meaning: {
    en: "Name a person, and your agents can read what they write in {{place}}, its threads and its tasks. That person can also wake your agents there with a mention.",
    zh: "指定一位成员后，你的智能体就能读取对方在 {{place}} 及其话题和任务中写下的内容，对方也可以在那里通过提及唤醒你的智能体。",
  },
  meaningInTask: {
    en: "Name a person, and your agents can read what they write in this task and its subtasks. That person can also wake your agents here with a mention.",
    zh: "指定一位成员后，你的智能体就能读取对方在此任务及其子任务中写下的内容，对方也可以在这里通过提及唤醒你的智能体。",
  },
  meaningBelow: {
    en: "Name a person, and your agents can read what they write in this thread and the tasks that come from it. That person can also wake your agents here with a mention.",
    zh: "指定一位成员后，你的智能体就能读取对方在此话题及由它产生的任务中写下的内容，对方也可以在这里通过提及唤醒你的智能体。",
  },
  covers: {
    en: "It covers all your agents here: {{agents}}.",
    zh: "适用于你在这里的全部智能体：{{agents}}。",
  },
  coversNone: {
    en: "None of your agents is here yet. It covers those that you add.",
    zh: "你在这里还没有智能体。之后添加的都会适用。",
  },
  notRetroactive: {
    en: "It starts now. To pass on an earlier message, quote it. What they write meanwhile stays readable after it ends.",
    zh: "从现在起生效，更早的消息需要引用。共享期间写下的内容在结束后仍可读取。",
  },
  guests: {
    en: "Their runs are guest runs: a separate session, and read-only until you approve, unless you trust them in the agent's settings.",
    zh: "对方发起的是访客运行：会话独立，在你批准前只读；在智能体设置中信任对方则不受只读限制。",
  },
  unconfined: {
    en: "The machine of {{agents}} cannot confine a guest, or has not connected yet. A guest may have it read any file that its user there can. `ally doctor` there says why.",
    zh: "{{agents}} 所在的机器无法限制访客的读取范围，或尚未连接。访客可能让它读取其系统用户在那里能读的任何文件。在那台机器上运行 `ally doctor` 可查看原因。",
  },
  noAgent: {
    en: "You have no agent to share with. Create one on the Agents page, or ask an agent's owner to name you.",
    zh: "你还没有智能体。可以在“智能体”页面创建，或请某个智能体的所有者指定你。",
  },
  noPerson: {
    en: "No other person can read this conversation, so there is nobody to name.",
    zh: "没有其他成员能阅读此对话，因此无人可以指定。",
  },
  person: { en: "Person", zh: "成员" },
  choose: { en: "Choose…", zh: "请选择…" },
  expiry: { en: "Expires", zh: "有效期" },
  never: { en: "Never", zh: "长期有效" },
  hour: { en: "In 1 hour", zh: "1 小时" },
  day: { en: "In 1 day", zh: "1 天" },
  week: { en: "In 1 week", zh: "1 周" },
  month: { en: "In 30 days", zh: "30 天" },
  grant: { en: "Share", zh: "共享" },
  given: { en: "You share with", zh: "你已共享给" },
  received: { en: "Shared with you", zh: "共享给你的" },
  history: { en: "History", zh: "历史记录" },
  toPerson: { en: "@{{handle}} and your agents", zh: "@{{handle}} 与你的智能体" },
  fromOwner: { en: "You and @{{handle}}'s agents", zh: "你与 @{{handle}} 的智能体" },
  inherited: { en: "Inherited", zh: "继承" },
  givenIn: { en: "Given for all of {{place}}", zh: "适用于整个 {{place}}" },
  since: { en: "Since {{start}}", zh: "自 {{start}} 起" },
  until: { en: "From {{start}} until {{end}}", zh: "{{start}} 至 {{end}}" },
  expired: { en: "From {{start}}; expired {{end}}", zh: "自 {{start}} 起，{{end}} 到期" },
  ended: {
    en: "From {{start}}; ended by @{{handle}}, {{end}}",
    zh: "自 {{start}} 起，由 @{{handle}} 于 {{end}} 结束",
  },
  remove: { en: "Remove", zh: "移除" },
  leave: { en: "Leave", zh: "退出" },
  removeAbove: { en: "Remove there too", zh: "整体移除" },
  leaveAbove: { en: "Leave there too", zh: "整体退出" },
});
