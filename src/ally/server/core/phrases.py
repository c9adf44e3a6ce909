"""Sentences that the server words itself, in each language."""

import re
from dataclasses import dataclass

from ally.protocol.members import Language

_MARKUP = re.compile(r"[\\`*_\[\]<>|~&]")


@dataclass(frozen=True)
class Phrase:
    english: str
    chinese: str

    def say(self, language: Language, **blanks: object) -> str:
        return (self.chinese if language is Language.CHINESE else self.english).format(**blanks)

    def __add__(self, other: "Phrase") -> "Phrase":
        return Phrase(self.english + other.english, self.chinese + other.chinese)


def as_text(text: str) -> str:
    """Someone's words, on one line of Markdown that the server writes, with no markup of theirs."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
