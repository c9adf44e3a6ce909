/** A Markdown plugin that marks mentions. The server decides who is mentioned; this finds where. */
import type { PhrasingContent, Root } from "mdast";
import { findAndReplace } from "mdast-util-find-and-replace";
import { caseFold } from "@/i18n/caseFold";

/**
 * Matches the `@` that starts a mention. After a Latin letter, a digit, `_`, `/` or `+` it is part
 * of an e-mail address or a path. Chinese text may touch it.
 */
export const MENTION_SIGN = /(?<![\w/+])[@＠]/u;

export function remarkMentions(handles: string[]) {
  const wanted = new Set(handles.map(caseFold));
  const pattern = new RegExp(`${MENTION_SIGN.source}([^\\s@＠]{1,64})`, "gu");

  function mark(whole: string, word: string): PhrasingContent[] | false {
    const length = longestHandle(word, wanted);
    if (!length) return false;
    const mention = { type: "text", value: whole.slice(0, length + 1) } as const;
    return [
      { type: "strong", children: [mention], data: { hName: "mark" } },
      { type: "text", value: word.slice(length) },
    ];
  }

  return (tree: Root) => {
    if (wanted.size) findAndReplace(tree, [pattern, mark], { ignore: ["blockquote", "link"] });
  };
}

/**
 * Returns the length of the longest handle that starts `word`. It cannot end inside a Latin word.
 */
function longestHandle(word: string, handles: Set<string>): number {
  for (let length = word.length; length > 0; length--) {
    const splitsWord = /^\w\w$/.test(word.slice(length - 1, length + 1));
    if (!splitsWord && handles.has(caseFold(word.slice(0, length)))) return length;
  }
  return 0;
}
