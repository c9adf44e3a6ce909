/** A Markdown plugin that marks mentions. The server decides who is mentioned; this finds where. */
import type { PhrasingContent, Root } from "mdast";
import { findAndReplace } from "mdast-util-find-and-replace";
import { caseFold } from "@/i18n/caseFold";
import { AT_SIGNS, LETTER, SPACED_LETTER } from "@/i18n/scripts";

/**
 * Matches the `@` that starts a mention. After a word, `/` or `+` it is part of an e-mail address
 * or a path. Text in a script without spaces, such as Chinese, may touch it.
 */
export const MENTION_SIGN = new RegExp(`[${AT_SIGNS}](?<!(?:${SPACED_LETTER}|[_＿/／+＋]).)`, "u");

// Chinese puts no space after a URL, so its punctuation ends one too.
const URL_TAIL = /(?::\/\/|www\.|mailto:)[^\s<>，。；：！？、（）「」【】“”]*/;
const URL_OR_MENTION = new RegExp(
  `${URL_TAIL.source}|${MENTION_SIGN.source}((?:${LETTER}|[_＿.．－-]){1,64})`,
  "giu",
);
const ENDS_IN_WORD = new RegExp(`(?:${SPACED_LETTER}|_)$`, "u");
const CONTINUES_WORD = new RegExp(`^[.-]?(?:${SPACED_LETTER}|_)`, "u");

export function remarkMentions(handles: string[]) {
  const wanted = new Set(handles.map(caseFold));

  function mark(whole: string, word: string | undefined): PhrasingContent[] | string | false {
    // A URL is replaced by itself, so that the search goes on after it.
    if (word === undefined) return whole;
    const length = longestHandle(word, wanted);
    if (!length) return false;
    const mention = { type: "text", value: whole.slice(0, length + 1) } as const;
    return [
      { type: "strong", children: [mention], data: { hName: "mark" } },
      { type: "text", value: word.slice(length) },
    ];
  }

  return (tree: Root) => {
    if (wanted.size) findAndReplace(tree, [URL_OR_MENTION, mark], { ignore: "blockquote" });
  };
}

/**
 * Returns the length of the longest handle that starts `word`. `ally` starts `ally帮我` and `ally.`,
 * but not `allyson` or `ally.example`.
 */
function longestHandle(word: string, handles: Set<string>): number {
  for (let length = word.length; length > 0; length--) {
    const [handle, rest] = [caseFold(word.slice(0, length)), caseFold(word.slice(length))];
    if (handles.has(handle) && !(ENDS_IN_WORD.test(handle) && CONTINUES_WORD.test(rest)))
      return length;
  }
  return 0;
}
