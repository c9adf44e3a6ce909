import { defineText } from "@/i18n/text";

/** The text for each name that the server gives to a token that it issues by itself. */
export const useTokenNameText = defineText("tokenNames", {
  Browser: { en: "Browser", zh: "浏览器" },
  "Sign-in": { en: "Sign-in", zh: "终端或脚本登录" },
  "Server home": { en: "Server home", zh: "服务器主目录" },
});

/** The name of each `TokenScope`. */
export const useScopeText = defineText("token-scopes", {
  read: { en: "Read", zh: "只读" },
  send: { en: "Read and send", zh: "读取和发送" },
  full: { en: "Full", zh: "完全权限" },
});
