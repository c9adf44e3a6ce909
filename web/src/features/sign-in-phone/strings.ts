import { defineText } from "@/i18n/text";

export const useText = defineText("features/sign-in-phone", {
  title: { en: "Phone", zh: "手机" },
  reachedAt: {
    en: "Sign your phone in with a QR code. It reaches Ally at {{url}}",
    zh: "扫描二维码，即可在手机上登录。手机通过 {{url}} 访问 Ally。",
  },
  setUp: {
    en: "Only the computer that runs Ally can reach it. To use it from a phone, run this there.",
    zh: "目前只有运行 Ally 的电脑能访问它。要在手机上使用，请在那台电脑上运行下面的命令。",
  },
  askAdmin: {
    en: "Only the computer that runs Ally can reach it. Its admin can change that with `ally phone`.",
    zh: "目前只有运行 Ally 的电脑能访问它。管理员可以用 `ally phone` 开放给手机。",
  },
  show: { en: "Show QR code", zh: "显示二维码" },
  signIn: { en: "Sign in a phone", zh: "在手机上登录" },
  code: { en: "QR code of the sign-in link", zh: "登录链接的二维码" },
  scan: {
    en: "Scan this with your phone's camera. Whoever does is signed in as @{{handle}}.",
    zh: "请用手机相机扫描。扫描者将以 @{{handle}} 的身份登录。",
  },
  tailnet: {
    en: "The phone needs Tailscale, connected to the same tailnet.",
    zh: "手机需要安装 Tailscale，并连接到同一个 tailnet。",
  },
});
