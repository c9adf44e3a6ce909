import { useText as useMemoryText } from "@/entities/memory/strings";
import { defineText } from "@/i18n/text";

export const useText = defineText("features/edit-memory", {
  add: useMemoryText.phrases.add,
  owner: { en: "Yours", zh: "你写的" },
  everywhere: { en: "Everywhere", zh: "各处可用" },
  actions: { en: "Actions for entry {{number}}", zh: "第 {{number}} 条的操作" },
  addTitle: { en: "Add to memory", zh: "添加记忆" },
  text: { en: "What to remember", zh: "要记住的内容" },
  subject: { en: "Subject (optional)", zh: "主题（可选）" },
  staysHint: { en: "No digest changes what you write.", zh: "整理记忆时不会改动你写的内容。" },
  everywhereHint: {
    en: "The agent is given it everywhere, also where others read.",
    zh: "智能体在各处都会得到它，包括其他人能看到的地方。",
  },
  save: { en: "Save", zh: "保存" },
  saved: { en: "Saved.", zh: "已保存。" },
  lost: { en: "Memory has vanished from the folder", zh: "记忆已从文件夹中消失" },
  lostHint: {
    en: "That happens after `git clean -fdx`, say. Ally kept a copy (entries: {{entries}}, days of the archive: {{days}}). What has been learnt since stays.",
    zh: "例如运行 `git clean -fdx` 之后就会这样。Ally 保留了一份副本（{{entries}} 条记忆，{{days}} 天的存档）。此后记下的内容会保留。",
  },
  putBack: { en: "Put it back", zh: "找回" },
  discardLost: { en: "Discard", zh: "放弃" },
  discardLostQuestion: { en: "Discard the lost memory?", zh: "放弃丢失的记忆？" },
  discardLostConsequence: {
    en: "The copy is deleted, with its archive. Earlier versions of the files are kept.",
    zh: "副本及其存档会被删除。文件的历史版本仍会保留。",
  },
  entryGone: {
    en: "This entry was changed or deleted while you were editing, so yours is not saved yet.",
    zh: "你编辑期间，这一条已被修改或删除，因此你的修改尚未保存。",
  },
  addAnew: { en: "Add mine as a new entry", zh: "将我的内容添加为新条目" },
  correctTitle: { en: "Correct the entry", zh: "更正这条记忆" },
  correct: { en: "Correct", zh: "更正" },
  forget: { en: "Delete", zh: "删除" },
  forgetQuestion: { en: "Delete this entry?", zh: "删除这条记忆？" },
  forgetConsequence: {
    en: "No digest or rebuild brings it back. Its words stay in the archive and in earlier versions.",
    zh: "整理或重建都不会让它再出现。原文仍保留在存档和历史版本中。",
  },
  sources: { en: "What it rests on", zh: "查看来源" },
  noSources: { en: "Its records are no longer in the archive.", zh: "它的记录已不在存档中。" },
  digest: { en: "Digest", zh: "整理" },
  digestHint: {
    en: "Each night the agent distils the day's archive into notes and lasting entries.",
    zh: "每晚，智能体会把当天的存档提炼成笔记和长期记忆。",
  },
  digestFailed: {
    en: "The latest digest failed, and changed nothing. {{why}}",
    zh: "最近一次整理失败了，没有做任何改动。{{why}}",
  },
  waitingDays: {
    en: { one: "{{count}} day waits to be digested", other: "{{count}} days wait to be digested" },
    zh: "有 {{count}} 天的记录等待整理",
  },
  upToDate: { en: "Nothing waits to be digested", zh: "没有等待整理的记录" },
  lastDigest: { en: "Last digest: {{time}}", zh: "上次整理：{{time}}" },
  digestNow: { en: "Digest now", zh: "立即整理" },
  rebuild: { en: "Rebuild", zh: "重建" },
  rebuildQuestion: { en: "Rebuild memory from the archive?", zh: "从存档重建记忆？" },
  rebuildConsequence: {
    en: "The agent reads every day again, which costs tokens. What you wrote stays, and what you deleted stays away.",
    zh: "智能体会重新阅读每一天的记录，这会消耗 token。你写的内容会保留，删除的不会恢复。",
  },
  editorHint: {
    en: "Markdown. The comment at the end of an entry names its sources.",
    zh: "Markdown 格式。条目末尾的注释标明了它的来源。",
  },
  discard: { en: "Discard my changes", zh: "放弃我的修改" },
  theirs: { en: "The file as it is now", zh: "文件现在的内容" },
  replace: { en: "Replace it with mine", zh: "用我的内容替换" },
  versions: { en: "Earlier versions", zh: "历史版本" },
  noVersions: {
    en: "There is none yet. Each change keeps one.",
    zh: "还没有历史版本。每次修改都会保留一个。",
  },
  version: { en: "Version {{number}}", zh: "版本 {{number}}" },
  by_owner: { en: "By you", zh: "由你修改" },
  by_digest: { en: "By a digest", zh: "由整理生成" },
  take: { en: "Put it in the editor", zh: "放入编辑器" },
});
