import { defineText } from "@/i18n/text";

export const useText = defineText("features/browse-subagents", {
  subagents: { en: "Subagents", zh: "子智能体" },
  subagent: { en: "Subagent", zh: "子智能体详情" },
  tree: { en: "Subagent tree", zh: "子智能体树" },
  look: { en: "Look for subagents", zh: "查找子智能体" },
  idle: { en: "Idle", zh: "空闲" },
  running: { en: "Running", zh: "运行中" },
  waiting_for_approval: { en: "Waiting for approval", zh: "等待批准" },
  failed: { en: "Failed", zh: "失败" },
  complete: { en: "Complete", zh: "已完成" },
  archived: { en: "Archived", zh: "已归档" },
  depth: { en: "Depth {{depth}}", zh: "第 {{depth}} 层" },
  under: { en: "under {{name}}", zh: "上级为 {{name}}" },
  otherRun: { en: "from another turn", zh: "来自其他轮次" },
  unplaced: { en: "Unplaced", zh: "位置未定" },
  unplacedHint: {
    en: "The parents of these could not be confirmed.",
    zh: "以下子智能体的上级无法确认。",
  },
  allShown: { en: "All subagents shown", zh: "已显示全部子智能体" },
  none: { en: "This session has no subagents", zh: "此会话没有子智能体" },
  notConfirmed: {
    en: "{{count}} loaded. History is not confirmed complete.",
    zh: "已加载 {{count}} 个，尚未确认历史是否完整。",
  },
  streams: {
    en: "Current: {{current}} · Archived: {{archived}}",
    zh: "当前记录：{{current}} · 归档记录：{{archived}}",
  },
  loadMore: { en: "Load more", zh: "加载更多" },
  pageFailed: {
    en: "Part of the history could not be read. {{why}}",
    zh: "部分历史未能读取。{{why}}",
  },
  back: { en: "Back to parent", zh: "返回上级" },
  readOnly: {
    en: "A subagent takes no messages. To ask for more, go through its parent.",
    zh: "子智能体不接收消息。如有进一步的要求，请告诉它的上级。",
  },
  result: { en: "Result", zh: "结果" },
  children: { en: "Its subagents", zh: "它的子智能体" },
  stepsMissing: { en: "Steps may be missing. {{why}}", zh: "步骤可能不全。{{why}}" },
  noSteps: { en: "Nothing to show yet", zh: "暂无内容" },
  noStepsHint: {
    en: "Steps appear here as the subagent takes them.",
    zh: "子智能体每执行一步，都会显示在这里。",
  },
});

/** The text for each `Integrity`. */
export const useIntegrityText = defineText("integrity", {
  complete: { en: "read in full", zh: "已读完" },
  partial: { en: "partly read", zh: "部分读取" },
  unknown: { en: "unknown", zh: "未知" },
  failed: { en: "failed", zh: "读取失败" },
});
