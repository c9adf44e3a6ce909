"""Reading and editing entries in a Markdown file that people edit too.

A change leaves every other line as it was. An entry is a list item with its indented lines, a
paragraph or a block of code. This is looser than CommonMark on purpose: a line typed under a list
is a new entry, and a heading may be `#Name`, bold, underlined, in brackets, or a short line that
ends in a colon.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

_BULLET = re.compile(r" {0,1}(?:[-*+](?:\s+|$)|[•·]\s*|\d{1,3}(?:[.)]\s+|、))")
_HEADING = re.compile(
    r" {0,3}(?:#{1,6}\s+(.*?)(?:\s+#+)?|#{1,6}([^\s#]{1,30})|\*\*([^*]{1,40})\*\*[:：]?"
    r"|[【\[]([^】\]]{1,40})[】\]]|([^\s:：][^:：]{0,30})[:：])"
)
_HEADING_MARKS = re.compile(r"^[#:： ]+|(?: #+|[:： ])+$")
_RULE = re.compile(r" {0,3}(?:={3,}|-{3,}|\*{3,}|_{3,})\s*")
_FENCE = re.compile(r"```|~~~")
_COMMENT = re.compile(r"<!--((?:(?!<!--).)*?)-->")
_SOURCE = re.compile(r"\d{4}-\d\d-\d\d/[0-9a-f]+(?:\.[0-9a-f]+)?")


@dataclass(frozen=True)
class Block:
    """A heading or an entry, from line `start` up to `end`.

    `comment` is the text of its HTML comments.
    """

    start: int
    end: int
    subject: str
    text: str
    comment: str = ""
    is_heading: bool = False

    @property
    def sources(self) -> list[str]:
        return _SOURCE.findall(self.comment)

    @property
    def records(self) -> list[str]:
        return list(filter(is_record, self.sources))


def is_record(source: str) -> bool:
    """Whether a source is one record, and not a whole run. Only a digest cites those."""
    return "." in source


def key_of(text: str) -> str:
    """Normalise a text for comparing, so that case, spacing and a final stop do not count."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split()).rstrip(".。!")


def one_line(text: str) -> str:
    """Flatten a text to one line, which can neither begin another block nor hide in a comment."""
    return " ".join(text.split()).replace("<!--", "<! --")


def plain_heading(text: str) -> str:
    """Strip the marks from a heading's ends, so that it reads back as it was written."""
    return _HEADING_MARKS.sub("", one_line(text))


def item(text: str, comment: Iterable[str] = ()) -> str:
    said = " ".join(dict.fromkeys(comment))
    return f"- {one_line(text)}" + (f" <!-- {said} -->" if said else "")


@lru_cache(maxsize=1024)
def blocks(document: str) -> tuple[Block, ...]:
    lines, found, subject = document.split("\n"), [], ""
    for start, end in _spans(lines):
        raw = lines[start:end]
        if (title := _title(raw)) is not None:
            subject = title
            found.append(Block(start, end, subject, title, is_heading=True))
        elif text := _text(raw):
            comment = " ".join(said.strip() for line in raw for said in _COMMENT.findall(line))
            found.append(Block(start, end, subject, text, comment))
    return tuple(found)


def visible(document: str) -> str:
    """A document without its comments and empty lines."""
    lines = (_COMMENT.sub("", line).rstrip() for line in document.split("\n"))
    return "\n".join(filter(None, lines))


def replace(document: str, block: Block, lines: Sequence[str]) -> str:
    all_lines = document.split("\n")
    _splice(all_lines, block, lines)
    return "\n".join(all_lines)


def remove(document: str, unwanted: Iterable[Block]) -> str:
    all_lines = document.split("\n")
    for block in sorted(unwanted, key=lambda block: -block.start):
        _splice(all_lines, block, [])
    return "\n".join(all_lines)


def _splice(all_lines: list[str], block: Block, lines: Sequence[str]) -> None:
    above = lines[-1] if lines else all_lines[block.start - 1] if block.start else ""
    below = all_lines[block.end] if block.end < len(all_lines) else ""
    # What follows must not become part of what goes before, or turn that into a heading.
    touching = above.strip() and below.strip()
    joins = touching and (_is_indented(below) or not (lines or _BULLET.match(below)))
    all_lines[block.start : block.end] = [*lines, *([""] if joins else [])]


def insert(document: str, subject: str, line: str) -> str:
    """Add a line at the end of a subject's section, which is begun if there is none."""
    section = [block for block in blocks(document) if key_of(block.subject) == key_of(subject)]
    if not subject or not section:
        heading = f"\n## {subject}\n\n" if subject else "" if blocks(document)[1:] else "\n"
        return f"{document.rstrip()}\n{heading}{line}\n".lstrip("\n")
    lines, last = document.split("\n"), section[-1]
    gap = [""] if last.is_heading else []
    return "\n".join([*lines[: last.end], *gap, line, *(lines[last.end :] or [""])])


def _spans(lines: list[str]) -> Iterator[tuple[int, int]]:
    start = 0
    while start < len(lines):
        end = start + 1
        if lines[start].strip() and not _RULE.fullmatch(lines[start]):
            end = _end_of(lines, start)
            yield start, end
        start = end


def _end_of(lines: list[str], start: int) -> int:
    first, later = lines[start], range(start + 1, len(lines))
    if _FENCE.match(first):
        # One that is never closed takes no more than its line, or it would swallow new entries.
        return next((n + 1 for n in later if lines[n].startswith(first[:3])), start + 1)
    if _BULLET.match(first):
        return next((n for n in later if not _is_indented(lines[n])), len(lines))
    if later and _RULE.fullmatch(lines[start + 1]):
        return start + 2
    if _title([first]) is not None:
        return start + 1
    return next((n for n in later if not _is_prose(lines[n])), len(lines))


def _is_indented(line: str) -> bool:
    return line.startswith(("  ", "\t")) and bool(line.strip())


def _is_prose(line: str) -> bool:
    marked = _BULLET.match(line) or _FENCE.match(line) or _RULE.fullmatch(line)
    return bool(line.strip()) and not marked and _title([line]) is None


def _title(raw: list[str]) -> str | None:
    if _BULLET.match(raw[0]) or _FENCE.match(raw[0]):
        return None
    if len(raw) == 2 and _RULE.fullmatch(raw[1]):
        return raw[0].strip("# \t")
    match = _HEADING.fullmatch(raw[0].rstrip()) if len(raw[0]) < 200 else None
    return "".join(filter(None, match.groups())).strip(" :：") if match else None


def _text(raw: list[str]) -> str:
    bullet = _BULLET.match(raw[0])
    return visible("\n".join(raw)[bullet.end() if bullet else 0 :]).strip()
