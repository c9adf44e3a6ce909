import { defineText } from "@/i18n/text";

export const useText = defineText("features/get-notified", {
  title: { en: "Notifications", zh: "通知" },
  off: {
    en: "Hear of mentions, approvals and all else in your inbox, on this device.",
    zh: "在此设备上接收提及、审批等收件箱事项的通知。",
  },
  open: {
    en: "On for this device, while Ally is open.",
    zh: "已在此设备上开启，仅限 Ally 打开时。",
  },
  always: {
    en: "On for this device, even when Ally is closed.",
    zh: "已在此设备上开启，Ally 关闭时也会通知。",
  },
  turnOn: { en: "Turn on", zh: "开启" },
  turnOff: { en: "Turn off", zh: "关闭" },
  blocked: {
    en: "This browser blocks them. Allow notifications in its settings for this site, then try again.",
    zh: "浏览器已阻止通知。请在其网站设置中允许通知，然后重试。",
  },
  noPush: {
    en: "This browser has no push service that it can reach. Keep Ally open, or try another browser.",
    zh: "此浏览器无法连接推送服务。请保持 Ally 打开，或换一个浏览器。",
  },
  unavailable: {
    en: "They need an HTTPS address. On an iPhone or iPad, also add Ally to the Home Screen.",
    zh: "通知需要 HTTPS 地址。在 iPhone 或 iPad 上，还需先将 Ally 添加到主屏幕。",
  },
});
