import { defineText } from "@/i18n/text";

export const useText = defineText("ui", {
  cancel: { en: "Cancel", zh: "取消" },
  close: { en: "Close", zh: "关闭" },
  copy: { en: "Copy", zh: "复制" },
  copied: { en: "Copied", zh: "已复制" },
  copyRefused: {
    en: "The browser did not allow copying. Select the text and copy it.",
    zh: "浏览器不允许复制。请选中文字后手动复制。",
  },
  loading: { en: "Loading…", zh: "正在加载…" },
  loadFailed: { en: "This could not be loaded", zh: "加载失败" },
  showMore: { en: "Show more", zh: "显示更多" },
  tryAgain: { en: "Try again", zh: "重试" },
  openSidebar: { en: "Open the sidebar", zh: "打开侧边栏" },
  hasUnread: { en: "Something waits for you", zh: "有事项等你处理" },
  changesTo: { en: "Changes to {{path}}", zh: "{{path}} 的改动" },
});
