"""Sentences that the server words itself, in each language."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

from ally.protocol.members import Language

_MARKUP = re.compile(r"[\\`*_\[\]<>|~&]")
_LINK = re.compile(r"!?\[([^\[\]\n]{1,200})\]\([^()\s]{1,500}\)")
# Its one group is the text of inline code, in which nothing counts as markup.
_MARKS = re.compile(
    r"^ {0,3}(?:```[\w+#-]*|#{1,6} |> |[-*+] |\|[-:| ]+$\n?)"
    r"|^\| | \|$|\*\*|~~|`([^`\n]{1,500})`|`",
    re.MULTILINE | re.ASCII,
)


@dataclass(frozen=True)
class Phrase:
    english: str
    chinese: str

    def say(self, language: Language, **blanks: object) -> str:
        return (self.chinese if language is Language.CHINESE else self.english).format(**blanks)

    def __add__(self, other: "Phrase") -> "Phrase":
        return Phrase(self.english + other.english, self.chinese + other.chinese)


_COMMA = Phrase(", ", "，")
_MARKED = Phrase("{line} ({marks})", "{line}（{marks}）")
_NOTED = Phrase("{line}: {note}", "{line}：{note}")
_MOMENT = Phrase("{at.day} {at:%b %Y at %H:%M}", "{at.year}年{at.month}月{at.day}日 {at:%H:%M}")


def annotated(language: Language, line: str, marks: Iterable[str] = (), note: str = "") -> str:
    """Write `line (mark, mark): note` in the language's punctuation, leaving out empty parts."""
    if listed := _COMMA.say(language).join(marks):
        line = _MARKED.say(language, line=line, marks=listed)
    return _NOTED.say(language, line=line, note=note) if note else line


def local_time(language: Language, moment: datetime, zone: str) -> str:
    return _MOMENT.say(language, at=moment.astimezone(ZoneInfo(zone)))


def plain(markdown: str) -> str:
    """Remove the commonest Markdown markup. Parsing it all would be too slow for a snippet."""
    return _MARKS.sub(r"\1", _LINK.sub(r"\1", markdown.replace("\r\n", "\n"))).strip()


def as_text(text: str) -> str:
    """Put someone's words on one line, and escape them for use in Markdown."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
