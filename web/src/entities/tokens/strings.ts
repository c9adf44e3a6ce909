import { defineText } from "@/i18n/text";

/** The text for each name that the server gives to a token that it issues by itself. */
export const useTokenNameText = defineText("tokenNames", {
  Browser: { en: "Browser", zh: "浏览器" },
  "Sign-in": { en: "Sign-in", zh: "终端或脚本登录" },
  "Server home": { en: "Server home", zh: "服务器主目录" },
});
