import { defineText } from "@/i18n/text";

/** The name and the meaning of each of `ForgeChoices`. */
export const useChoiceText = defineText("forge-choices", {
  read_writers: { en: "Agents read people with write access", zh: "智能体阅读有写权限者的留言" },
  read_writers_hint: {
    en: "Their comments and reviews wake the agent. A stranger's text is withheld until you release it.",
    zh: "他们的评论和评审会唤醒智能体。陌生人的文字会被扣留，直到你放行。",
  },
  trust_writers: { en: "Trust those people", zh: "信任这些人" },
  trust_writers_hint: {
    en: "The agent acts on their words with all its permissions. Otherwise it works as for an untrusted guest.",
    zh: "智能体会以全部权限按他们的话行事。否则按未受信任的访客对待。",
  },
  open_pull_requests: { en: "Open pull requests without asking", zh: "自动创建拉取请求" },
  open_pull_requests_hint: {
    en: "Finished work that passes the check is pushed with your login.",
    zh: "已完成且通过检查的工作会以你的身份推送。",
  },
  push_fixes: { en: "Push fixes without asking", zh: "自动推送修复" },
  push_fixes_hint: {
    en: "Later work is pushed once it passes the check, and never by force. A change to CI's configuration always waits for you.",
    zh: "后续改动通过检查后即会推送，且从不强制推送。对 CI 配置的改动始终需要你确认。",
  },
  auto_merge: { en: "Merge without asking", zh: "自动合并" },
  auto_merge_hint: {
    en: "Ally merges a pull request as you, once its checks pass and a person with write access has approved its newest commit.",
    zh: "检查通过，且有写权限的人批准了最新提交后，Ally 会以你的身份合并拉取请求。",
  },
});
