"""Cutting Markdown into parts that each fit a message and read well alone. Pure."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from markdown_it import MarkdownIt

# Slack takes the least, about 12,000 characters. A service's own markup and escapes come on top.
PART_BYTES = 10_000
BLOCK_BYTES = 100
LONGEST_LINE = 1000  # In characters, each of which weighs 7 bytes at most.

_parser = MarkdownIt("commonmark", {"html": False}).enable("table").disable("inline")


@dataclass(frozen=True)
class Block:
    text: str
    language: str | None = None  # Of code, which may name none: "".
    head: str = ""  # Of a table: the two lines that each of its parts begins with.

    @property
    def markdown(self) -> str:
        if self.language is None:
            return self.head + self.text
        fence = "`" * max(3, 1 + max(map(len, re.findall("`+", self.text)), default=0))
        return f"{fence}{self.language}\n{self.text}\n{fence}"


def split_markdown(text: str) -> list[str]:
    if weight(text) + BLOCK_BYTES * text.count("\n") <= PART_BYTES:
        return [text]
    fitting = (each.markdown + "\n\n" for block in find_blocks(text) for each in _fit(block))
    return [part.strip("\n") for part in _pack(fitting, PART_BYTES, BLOCK_BYTES)] or [text.strip()]


def find_blocks(text: str) -> Iterator[Block]:
    """Yield each fenced code block at any depth, each table, and the stretches of prose between."""
    lines, done = re.split(r"\r\n?|\n", text), 0
    for token in _parser.parse(text):
        if token.map is None or token.type not in ("fence", "table_open"):
            continue
        start, end = token.map
        yield from _prose(lines[done:start])
        if token.type == "fence":
            language = re.split(r"[^\w+#-]", token.info.strip())[0][:30]
            yield Block(token.content.removesuffix("\n"), language)
        else:
            head = "\n".join(lines[start : start + 2]) + "\n"
            yield Block("\n".join(lines[start + 2 : end]), head=head)
        done = end
    yield from _prose(lines[done:])


def weight(text: str) -> int:
    """Measure a text in bytes as JSON within JSON, which is how services carry it."""
    return len(json.dumps(json.dumps(text, ensure_ascii=False), ensure_ascii=False).encode())


def _prose(lines: list[str]) -> Iterator[Block]:
    if (text := "\n".join(lines).strip("\n")).strip():
        yield Block(text)


def _fit(block: Block) -> Iterator[Block]:
    if weight(block.head) > PART_BYTES // 4:
        block = Block(block.markdown)
    room = PART_BYTES - weight(block.head) - 2 * BLOCK_BYTES
    pieces = (
        line[start : start + LONGEST_LINE]
        for line in (block.text + "\n").splitlines(keepends=True)
        for start in range(0, len(line), LONGEST_LINE)
    )
    return (replace(block, text=text.removesuffix("\n")) for text in _pack(pieces, room, 0))


def _pack(pieces: Iterable[str], room: int, overhead: int) -> Iterator[str]:
    """Join pieces into as few strings as possible, each weighing no more than `room`."""
    run: list[str] = []
    used = 0
    for piece in pieces:
        cost = weight(piece) - weight("") + overhead
        if run and used + cost > room:
            yield "".join(run)
            run, used = [], 0
        run.append(piece)
        used += cost
    if run:
        yield "".join(run)
