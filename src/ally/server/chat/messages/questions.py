"""Telling whether a text asks its reader something."""

import re

# Code, quoted lines and addresses have question marks that ask the reader nothing.
_NOT_PROSE = re.compile(r"(?ms)^ *```.*?(^ *```|\Z)|`[^`\n]*`|^ *>[^\n]*|https?://[^\s]*\w")
_QUESTION_MARK = re.compile(r"\?[*_)]*(\s|$)|[？؟]")


def asks_something(text: str) -> bool:
    return bool(_QUESTION_MARK.search(_NOT_PROSE.sub("code", text)))
