import { useText as useUsageText } from "@/entities/usage/strings";
import { defineText } from "@/i18n/text";

export const useText = defineText("features/set-price", {
  input: useUsageText.phrases.input,
  cached: useUsageText.phrases.cached,
  output: useUsageText.phrases.output,
  cache_write: { en: "Written to the cache", zh: "写入缓存" },
  prices: { en: "Prices", zh: "价格" },
  hint: {
    en: "Models have their providers' list prices, unless an admin sets one here.",
    zh: "模型默认使用服务商的公开价格，管理员可以在这里另行设置。",
  },
  set: { en: "Set a price", zh: "设置价格" },
  unit: {
    en: "In US dollars for a million tokens. It applies to past use too.",
    zh: "单位为美元/百万 token，对以往的用量同样生效。",
  },
  model: { en: "Model", zh: "模型" },
  asInput: { en: "As input", zh: "同输入" },
  rates: {
    en: "${{input}} in and ${{output}} out, for a million tokens",
    zh: "每百万 token：输入 ${{input}}，输出 ${{output}}",
  },
  edit: { en: "Edit", zh: "编辑" },
  remove: { en: "Remove", zh: "移除" },
  save: { en: "Save", zh: "保存" },
});
