import { useText as useConnectFeishuText } from "@/features/connect-feishu/strings";
import { useText as useSignInText } from "@/features/sign-in/strings";
import { defineText } from "@/i18n/text";

export const useText = defineText("pages/settings", {
  title: useConnectFeishuText.phrases.title,
  notSetUp: { en: "Feishu is not set up", zh: "尚未设置飞书" },
  askAdmin: {
    en: "An admin can connect it here, or with `ally feishu setup`.",
    zh: "管理员可以在这里或用 `ally feishu setup` 连接飞书。",
  },
  sso: useSignInText.phrases.sso,
  adminOnly: { en: "Only admins can change this", zh: "仅管理员可以更改" },
  linkInSettings: {
    en: "You can link your own account in Settings.",
    zh: "你可以在“设置”中关联自己的账号。",
  },
  settings: { en: "Settings", zh: "设置" },
});
