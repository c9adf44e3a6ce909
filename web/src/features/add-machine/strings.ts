import { defineText } from "@/i18n/text";

export const useText = defineText("features/add-machine", {
  add: { en: "Add a machine", zh: "添加机器" },
  addHint: {
    en: "Run this on the machine, with Ally installed there. It dials out, so it needs no open port.",
    zh: "在已安装 Ally 的机器上运行下面的命令。它会主动连接服务器，无需开放端口。",
  },
  addSecret: {
    en: "The line holds a new API token of yours. Do not share it.",
    zh: "命令中含有你的新 API 令牌，请勿分享给他人。",
  },
  addLoopback: {
    en: "Only this computer can reach that address. For another, run `ally phone` first, or start the server with `ALLY_HOST` and `ALLY_PUBLIC_URL` set.",
    zh: "该地址只有这台电脑能访问。如需连接其他电脑，请先运行 `ally phone`，或设置 `ALLY_HOST` 和 `ALLY_PUBLIC_URL` 后再启动服务器。",
  },
  tokenName: { en: "Added a machine", zh: "添加机器" },
});
