import { defineText } from "@/i18n/text";

export const useText = defineText("pages/threads", {
  threads: { en: "Threads", zh: "话题" },
  unread: { en: "{{count}} unread", zh: "{{count}} 条未读" },
  noThreads: { en: "You follow no thread yet", zh: "你还没有关注任何话题" },
  noThreadsHint: {
    en: "Threads that you start, reply in or are mentioned in gather here. To follow another, press its bell.",
    zh: "你发起、回复或被提及的话题都在这里。点按铃铛即可关注其他话题。",
  },
});
