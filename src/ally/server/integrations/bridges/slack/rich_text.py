"""Markdown as Slack's rich text, whose words Slack shows as they are. Pure.

So nothing needs an escape: no text can become a mention, and code arrives unchanged.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode as Node
from rich.cells import cell_len

Element = dict[str, Any]
WIDEST_PADDING = 30
DEEPEST_LIST = 6
DEEPEST = 20  # The parser drops what lies deeper than this.

_parser = MarkdownIt("commonmark", {"html": False, "linkify": True, "maxNesting": DEEPEST})
# With the rule for references, a line such as `[TODO]: fix` would vanish.
_parser.enable(["table", "strikethrough", "linkify"]).disable("reference")
_parser.validateLink = lambda url: True  # type: ignore[method-assign]
assert _parser.linkify, "it is a dependency"
_parser.linkify.set({"fuzzy_link": False, "fuzzy_email": False})
_STYLES = {"strong": "bold", "em": "italic", "s": "strike"}
_LISTS = {"bullet_list": "bullet", "ordered_list": "ordered"}


def from_markdown(markdown: str, own_url: str) -> list[Element]:
    tokens = _parser.parse(markdown)
    depth = max(
        (each.level for token in tokens for each in [token, *(token.children or [])]), default=0
    )
    elements = list(_Writer(own_url).blocks(Node(tokens).children)) if depth < DEEPEST - 1 else []
    return _spaced(elements) or [section(literal(markdown.strip() or "…"))]


def section(*pieces: Element) -> Element:
    return {"type": "rich_text_section", "elements": list(pieces)}


def literal(text: str, *styles: str) -> Element:
    return {"type": "text", "text": text} | _styled(styles)


@dataclass(frozen=True)
class _Writer:
    own_url: str

    def blocks(self, nodes: Iterable[Node], depth: int = 0) -> Iterator[Element]:
        for node in nodes:
            if node.type in _LISTS:
                yield from self._list(node, depth)
            elif node.type == "blockquote":
                yield from map(_quoted, self.blocks(node.children, depth))
            elif node.type in ("fence", "code_block"):
                yield _preformatted(node.content.removesuffix("\n"))
            elif node.type == "table":
                yield _preformatted(self._table(node))
            elif node.type == "hr":
                yield section(literal("———"))
            elif pieces := self._pieces(node, *["bold"] * (node.type == "heading")):
                yield section(*pieces)

    def _list(self, node: Node, depth: int) -> Iterator[Element]:
        """Write a list. Slack's do not nest, so one is cut wherever an item holds more."""
        shape = {"type": "rich_text_list", "style": _LISTS[node.type]}
        last: Element | None = None
        for offset, item in enumerate(node.children, max(int(node.attrs.get("start", 1)) - 1, 0)):
            rest = list(self.blocks(item.children, min(depth + 1, DEEPEST_LIST)))
            has_text = rest and rest[0]["type"] == "rich_text_section"
            line = rest.pop(0) if has_text else section(literal(" "))
            if last is None:
                counted = {"offset": offset} if node.type == "ordered_list" else {}
                yield (last := {**shape, **counted, "indent": depth, "elements": []})
            last["elements"].append(line)
            yield from rest
            last = None if rest else last

    def _table(self, table: Node) -> str:
        rows = [
            ["".join(map(_words, self._pieces(cell))) for cell in row.children]
            for part in table.children
            for row in part.children
        ]
        columns = zip(*rows, strict=True)
        widths = [min(max(map(cell_len, column)), WIDEST_PADDING) for column in columns]
        rows.insert(1, ["-" * width for width in widths])
        padded = (
            (cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
            for row in rows
        )
        return "\n".join("  ".join(row).rstrip() for row in padded)

    def _pieces(self, node: Node, *styles: str) -> list[Element]:
        return [piece for child in node.children for piece in self._inline(child, styles)]

    def _inline(self, node: Node, styles: tuple[str, ...]) -> Iterator[Element]:
        if node.type == "text":
            yield from [literal(node.content, *styles)] * bool(node.content)
        elif node.type == "code_inline":
            yield literal(node.content, "code", *styles)
        elif node.type in ("softbreak", "hardbreak"):
            yield literal("\n")
        elif node.type in ("link", "image"):
            yield from self._reference(node, styles)
        else:
            yield from self._pieces(node, *styles, *filter(None, [_STYLES.get(node.type)]))

    def _reference(self, node: Node, styles: tuple[str, ...]) -> Iterator[Element]:
        """Write a link as its label and then its target, unless it leads to Ally itself."""
        target = str(node.attrs.get("href") or node.attrs.get("src") or "")
        is_bare = node.markup in ("linkify", "autolink")
        label = "" if is_bare else "".join(map(_words, self._pieces(node)))
        if label and target.startswith(f"{self.own_url}/"):
            yield _link(target, styles) | {"text": label}
            return
        on_web = target.startswith(("http://", "https://"))
        shown = _link(target, styles) if on_web else literal(target or "…", "code", *styles)
        if label in ("", target):
            yield shown
        else:
            yield from (literal(f"{label} (", *styles), shown, literal(")", *styles))


def _spaced(elements: list[Element]) -> list[Element]:
    """Join neighbouring paragraphs with a blank line, which Slack would not leave between them."""
    joined: list[Element] = []
    for element in elements:
        kind = element["type"]
        if joined and joined[-1]["type"] == kind and kind.endswith(("section", "quote")):
            joined[-1]["elements"] += [literal("\n\n"), *element["elements"]]
        else:
            joined.append(element)
    return joined


def _quoted(element: Element) -> Element:
    is_text = element["type"] in ("rich_text_section", "rich_text_quote")
    return element | ({"type": "rich_text_quote"} if is_text else {"border": 1})


def _preformatted(text: str) -> Element:
    return {"type": "rich_text_preformatted", "elements": [literal(text or " ")]}


def _link(url: str, styles: Iterable[str]) -> Element:
    return {"type": "link", "url": url} | _styled(styles)


def _styled(styles: Iterable[str]) -> Element:
    style = dict.fromkeys(styles, True)
    return {"style": style} if style else {}


def _words(piece: Element) -> str:
    return str(piece.get("text") or piece["url"])
