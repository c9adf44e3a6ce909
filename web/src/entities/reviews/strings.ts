import { defineText } from "@/i18n/text";

export const useText = defineText("entities/reviews", {
  review: { en: "Review", zh: "评审" },
  approve: { en: "Approved", zh: "评审通过" },
  request_changes: { en: "Changes requested", zh: "需要修改" },
  none: { en: "No verdict", zh: "未给出结论" },
  findings: {
    en: { one: "{{count}} finding", other: "{{count}} findings" },
    zh: "{{count}} 条意见",
  },
  critical: { en: "Critical", zh: "严重" },
  high: { en: "High", zh: "高" },
  medium: { en: "Medium", zh: "中" },
  low: { en: "Low", zh: "低" },
});
