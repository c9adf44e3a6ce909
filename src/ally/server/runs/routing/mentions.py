"""Finding mentions in Markdown. Pure: which handles exist is for the caller to say."""

import re
from collections.abc import Container, Iterator

from markdown_it import MarkdownIt

from ally.server.core.names import JOINERS, is_unspaced, is_word_character, name_key
from ally.server.people.profiles import LONGEST_HANDLE

# Parsing is dear, and happens inside a write. So only the blocks that hold an `@` are parsed on.
_blocks = MarkdownIt("commonmark", {"html": False}).disable("inline")
_inline = MarkdownIt("commonmark", {"html": False, "maxNesting": 4}).disable("image")

_AT = re.compile("[@＠﹫]")
# Chinese puts no space after an address, so its punctuation ends one too.
_URL = re.compile(r"(?:://|www\.|mailto:)[^\s<>，。；：！？、（）「」【】“”]*", re.IGNORECASE)

Spellings = tuple[str, ...]


def find_spellings(text: str) -> list[Spellings]:
    """For each `@` that could be a mention, the handle keys that it could mean, longest first."""
    if not _AT.search(text):
        return []
    found = (
        _spellings(prose, at.end())
        for prose in map(name_key, _prose(text))
        for at in re.finditer("@", prose)
        if not _continues_a_word(prose, at.start())
    )
    return [spellings for spellings in dict.fromkeys(found) if spellings]


def choose_handles(found: list[Spellings], known: Container[str]) -> list[str]:
    """The longest known handle of each mention, once each, in the order written."""
    longest = (next((key for key in spellings if key in known), None) for spellings in found)
    return [key for key in dict.fromkeys(longest) if key]


def _prose(text: str) -> Iterator[str]:
    """The pieces of text that are outside code, block quotes and addresses."""
    quoted = 0
    for block in _blocks.parse(text):
        quoted += {"blockquote_open": 1, "blockquote_close": -1}.get(block.type, 0)
        if block.type == "inline" and not quoted and _AT.search(block.content):
            pieces = _inline.parseInline(block.content)[0].children or []
            yield from (_URL.sub(" ", piece.content) for piece in pieces if piece.type == "text")


def _continues_a_word(prose: str, at: int) -> bool:
    """As the `@` of an e-mail address does, or of a path such as `node_modules/@scope`."""
    before = prose[max(at - 1, 0) : at]
    return bool(before) and (before in "/+" or _is_spaced_letter(before))


def _spellings(prose: str, start: int) -> Spellings:
    end = start
    while end < min(len(prose), start + LONGEST_HANDLE) and (
        is_word_character(prose[end]) or prose[end] in JOINERS
    ):
        end += 1
    return tuple(prose[start:cut] for cut in range(end, start, -1) if _can_end(prose, cut))


def _can_end(prose: str, cut: int) -> bool:
    """`@ally` is in `@ally帮我` and `@ally.`, but not in `@allyson` or `@ally.example`."""
    following = prose[cut : cut + 2]
    if following[:1] in JOINERS:
        following = following[1:]
    return not (following and _is_spaced_letter(following[0]) and _is_spaced_letter(prose[cut - 1]))


def _is_spaced_letter(character: str) -> bool:
    return is_word_character(character) and not is_unspaced(character)
