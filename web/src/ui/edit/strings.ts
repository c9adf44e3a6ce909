import { defineText } from "@/i18n/text";

export const useText = defineText("edit", {
  clash: {
    en: "This was changed elsewhere while you were editing, so yours is not saved yet.",
    zh: "你编辑期间，这项内容已在别处被修改，因此你的修改尚未保存。",
  },
  overtaken: {
    en: "Other parts were changed elsewhere, so yours is not saved yet. Check what they say now, then save again.",
    zh: "其他部分已在别处被修改，因此你的修改尚未保存。请查看它们现在的内容，然后再次保存。",
  },
  theirs: { en: "It now says", zh: "现在的内容" },
  keepTheirs: { en: "Keep this", zh: "保留此内容" },
  replace: { en: "Replace it with mine", zh: "用我的版本替换" },
  empty: { en: "(Empty)", zh: "（空）" },
  on: { en: "On", zh: "开" },
  off: { en: "Off", zh: "关" },
});
