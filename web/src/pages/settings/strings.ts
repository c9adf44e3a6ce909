import { useText as useConnectChatText } from "@/features/connect-chat/strings";
import { useText as useSignInText } from "@/features/sign-in/strings";
import { defineText } from "@/i18n/text";

export const useText = defineText("pages/settings", {
  feishuTitle: useConnectChatText.phrases.feishuTitle,
  notSetUp: { en: "{{name}} is not set up", zh: "尚未设置：{{name}}" },
  askAdmin: {
    en: "An admin can connect it here, or with `ally {{service}} setup`.",
    zh: "管理员可以在这里或用 `ally {{service}} setup` 连接它。",
  },
  sso: useSignInText.phrases.sso,
  adminOnly: { en: "Only admins can change this", zh: "仅管理员可以更改" },
  linkInSettings: {
    en: "You can link your own account in Settings.",
    zh: "你可以在“设置”中关联自己的账号。",
  },
  settings: { en: "Settings", zh: "设置" },
});
