/** A Markdown plugin that leaves raw HTML, and links to anything but the web or mail, as text. */
import type { Nodes, Root } from "mdast";
import { SKIP, visit } from "unist-util-visit";

const SAFE_URL = /^(https?:\/\/|mailto:)/i;
const BLOCK_PARENTS = ["root", "blockquote", "listItem"];

export function remarkUnsafeAsText() {
  return (tree: Root, file: { toString(): string }) => {
    const source = file.toString();
    const urls = new Map<string, string>();
    visit(tree, "definition", ({ identifier, url }) => {
      if (!urls.has(identifier)) urls.set(identifier, url);
    });

    visit(tree, (node, index, parent) => {
      if (!parent || index === undefined || isSafe(node, urls)) return;
      const { start, end } = node.position ?? {};
      const value =
        node.type === "html" ? node.value : source.slice(start?.offset ?? 0, end?.offset ?? 0);
      const text = { type: "text", value } as const;
      parent.children[index] = BLOCK_PARENTS.includes(parent.type)
        ? { type: "paragraph", children: [text] }
        : text;
      return SKIP;
    });
  };
}

function isSafe(node: Nodes, urls: Map<string, string>): boolean {
  if (node.type === "linkReference" || node.type === "imageReference") {
    return SAFE_URL.test(urls.get(node.identifier) ?? "");
  }
  return "url" in node ? SAFE_URL.test(node.url) : node.type !== "html";
}
