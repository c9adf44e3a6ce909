import { defineText } from "@/i18n/text";

export const useText = defineText("entities/members", {
  agent: { en: "Agent", zh: "智能体" },
  admin: { en: "Admin", zh: "管理员" },
  deactivated: { en: "Deactivated", zh: "已停用" },
  find: { en: "Find a person or an agent", zh: "查找成员或智能体" },
  nobody: {
    en: "Nobody else matches. An admin can invite people on the People page.",
    zh: "没有其他匹配的成员。管理员可以在“成员”页面发出邀请。",
  },
  linkExpiry: { en: "It works once, until {{time}}.", zh: "链接仅可使用一次，{{time}} 前有效。" },
  localOnly: {
    en: "This link works only on the computer that runs Ally. For other devices, run “ally phone” there first, and then make a new link.",
    zh: "此链接只能在运行 Ally 的电脑上打开。要在其他设备上使用，请先在那台电脑上运行“ally phone”，再重新生成链接。",
  },
});
