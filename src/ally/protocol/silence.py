"""The word by which an agent says that it has nothing to add."""

import re

SILENCE = "[silent]"

_WORD = re.escape(SILENCE)
_ALONE = rf"[`*_ \t]*{_WORD}[`*_.。 \t]*"
_AT_AN_END = re.compile(
    rf"\A{_ALONE}(\n|\Z)|\n{_ALONE}\Z|\A{_WORD}(?!\()|{_WORD}\Z", flags=re.IGNORECASE
)


def without_silence(text: str) -> str:
    """What a text says to people. Models also put the word before or after other text."""
    return _AT_AN_END.sub("", text.strip()).strip()
