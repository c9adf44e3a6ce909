/** Turns Markdown into plain text. */

const LINK = /!?\[([^[\]\n]{1,200})\]\([^()\s]{1,500}\)/g;
// Its one group is the text of inline code, in which nothing counts as markup.
const MARKS =
  /^ {0,3}(?:```[\w+#-]*|#{1,6} |> |[-*+] |\|[-:| ]+$\n?)|^\| | \|$|\*\*|~~|`([^`\n]{1,500})`|`/gm;

/**
 * Removes the commonest Markdown markup. Parsing it all would be too slow for lists of snippets.
 */
export function plainText(markdown: string): string {
  return markdown.replaceAll("\r\n", "\n").replaceAll(LINK, "$1").replaceAll(MARKS, "$1").trim();
}
