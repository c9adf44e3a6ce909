import { defineText } from "@/i18n/text";

export const useText = defineText("entities/usage", {
  tokens: { en: "{{total}} tokens", zh: "{{total}} 个 token" },
  partialTokens: { en: "{{total}} tokens (partial)", zh: "{{total}} 个 token（不完整）" },
  partial: { en: "Partial", zh: "不完整" },
  partialHint: {
    en: "An engine reported only part of its use, so the true figure is higher.",
    zh: "有引擎只报告了部分用量，实际数字会更高。",
  },
  chart: {
    en: "Bar chart of tokens on each of the last {{count}} days. A table follows.",
    zh: "最近 {{count}} 天每日用量的柱状图，其后附有表格。",
  },
  peak: { en: "Busiest day: {{day}}", zh: "用量最高：{{day}}" },
  input: { en: "Input", zh: "输入" },
  cached: { en: "Cached input", zh: "缓存输入" },
  output: { en: "Output", zh: "输出" },
  total: { en: "Total", zh: "合计" },
});
