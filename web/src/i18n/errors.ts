/** Turns an error into a sentence in the reader's language. */
import { create } from "zustand";
import { ApiError, type Problem } from "@/api";
import { useLocale } from "./locale";
import { defineText } from "./text";

type Texts = Partial<Record<string, string>>;

/** The failures that do not come from the server. */
const useText = defineText("errors", {
  unreachable: {
    en: "The server did not answer. Check your connection, then try again.",
    zh: "服务器没有响应。请检查网络连接后重试。",
  },
  proxy_limit: {
    en: "A proxy in front of the server refused this as too large. Ask its operator to raise the limit.",
    zh: "内容过大，被服务器前的代理拒绝。请联系运维人员调高上限。",
  },
  broken: {
    en: "Part of the app did not work. Check your connection, then reload the page.",
    zh: "应用的一部分出错了。请检查网络连接，然后刷新页面。",
  },
});

/** English texts that replace the server's, whose sentences for these name fields of its API. */
const ENGLISH: Texts = {
  broadcast_unconfirmed: "A broadcast wakes your agents here all at once, so it needs confirming.",
  expiry_in_past: "That expiry has passed. Check this device's clock, or choose a later one.",
  edit_clash:
    "This was changed elsewhere meanwhile, so nothing was saved. Check what it says now, then try again.",
  stale_task:
    "Someone changed this task meanwhile, so nothing was saved. Check what it says now, then try again.",
  stale_edit: "The file has changed since you opened it, so nothing was saved.",
  not_in_review:
    "The task is not in review now. If you have more to say, write it in its discussion.",
  findings_needed: "Say what should change.",
  reason_needed: "Say what the task is waiting for.",
};

/** The Chinese text of each error code. `{message}` stands for the server's own sentence. */
const useChinese = create<Texts>(() => ({}));

// They are large, so only a reader of Chinese loads them, and does so before any error comes.
function loadChinese(): void {
  if (useLocale.getState().language !== "zh") return;
  import("../../../src/ally/protocol/errors.zh.json").then(
    (texts) => useChinese.setState(texts.default),
    (error: unknown) => console.warn("Errors will be shown in English.", error),
  );
}
loadChinese();
useLocale.subscribe(loadChinese);

/** Returns a function that gives the sentence for an error, or for a `Problem` in an answer. */
export function useErrorText(): (error: unknown) => string {
  const t = useText();
  const language = useLocale((locale) => locale.language);
  const chinese = useChinese();
  const texts = language === "zh" ? chinese : ENGLISH;
  return (error) => {
    if (!isProblem(error)) return t("broken");
    return useText.has(error.code) ? t(error.code) : refusalText(error, texts);
  };
}

/** Words a refusal from the server. A code with no text here is shown in the server's words. */
export function refusalText({ code, message }: Problem, texts = ENGLISH): string {
  return texts[code]?.replace("{message}", () => message) ?? message;
}

function isProblem(error: unknown): error is Problem {
  if (error instanceof Error) return error instanceof ApiError;
  return typeof (error as Partial<Problem> | undefined)?.code === "string";
}
