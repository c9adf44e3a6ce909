/**
 * A Markdown plugin that leaves footnotes where they are written, since a message has no footer and
 * no anchors.
 */
import type { Root, Text } from "mdast";
import { visit } from "unist-util-visit";

export function remarkFootnotesInPlace() {
  return (tree: Root) =>
    visit(tree, (node, index, parent) => {
      if (node.type !== "footnoteReference" && node.type !== "footnoteDefinition") return;
      if (!parent || index === undefined) return;
      const mark: Text = { type: "text", value: `[${node.label ?? ""}]` };
      if (node.type === "footnoteReference") {
        parent.children[index] = mark;
        return;
      }
      const [first, ...rest] = node.children;
      const opens = first?.type === "paragraph";
      const children = [mark, { ...mark, value: " " }, ...(opens ? first.children : [])];
      parent.children.splice(
        index,
        1,
        { type: "paragraph", children },
        ...(opens ? rest : node.children),
      );
      return index;
    });
}
