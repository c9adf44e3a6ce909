import { defineText } from "@/i18n/text";

export const useText = defineText("entities/usage", {
  tokens: { en: "{{total}} tokens", zh: "{{total}} 个 token" },
  partialTokens: { en: "{{total}} tokens (partial)", zh: "{{total}} 个 token（不完整）" },
  partial: { en: "Partial", zh: "不完整" },
  partialHint: {
    en: "An engine reported only part of its use, so the true figure is higher.",
    zh: "有引擎只报告了部分用量，实际数字会更高。",
  },
  estimate: { en: "≈ {{amount}}", zh: "约 {{amount}}" },
  estimateOrMore: { en: "≈ {{amount}} + ?", zh: "约 {{amount}} + ?" },
  noPrice: { en: "No price", zh: "没有价格" },
  estimateHint: {
    en: "An estimate from tokens and prices. It is no bill, and knows of no subscription.",
    zh: "按 token 数和价格估算，不是账单，也未考虑订阅。",
  },
  unpricedHint: {
    en: "Some tokens have no known price, and are left out of the estimate. An admin can set one.",
    zh: "部分 token 没有已知的价格，未计入估算。管理员可以设置价格。",
  },
  cost: { en: "Cost", zh: "费用" },
  chart: {
    en: "Bar chart of use on each of the last {{count}} days. A table follows.",
    zh: "最近 {{count}} 天每日用量的柱状图，其后附有表格。",
  },
  peak: { en: "Busiest day: {{day}}", zh: "用量最高：{{day}}" },
  input: { en: "Input", zh: "输入" },
  cached: { en: "Cached input", zh: "缓存输入" },
  output: { en: "Output", zh: "输出" },
  total: { en: "Tokens", zh: "token 数" },
});
