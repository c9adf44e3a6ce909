/** A Markdown plugin that marks the names of tasks, such as `#general/7`. */
import type { PhrasingContent, Root } from "mdast";
import { findAndReplace } from "mdast-util-find-and-replace";

/**
 * Matches a task reference. A `#` after a Latin letter, a digit, `_`, `/` or `&` is part of a URL.
 * Chinese text may touch it on either side.
 */
export const TASK_REFERENCE =
  /(?<![\w/&])#(?![.-])[\p{L}\p{M}\p{N}_.-]{1,64}(?<![.-])\/[1-9]\d{0,8}(?![\w/])/gu;

export function remarkTaskReferences() {
  const mark = (value: string): PhrasingContent => ({
    type: "strong",
    children: [{ type: "text", value }],
    data: { hName: "data", hProperties: { value } },
  });
  return (tree: Root) =>
    findAndReplace(tree, [TASK_REFERENCE, mark], { ignore: ["link", "linkReference"] });
}
