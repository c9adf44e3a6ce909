"""Handles and channel names: what they may hold, and when two are the same."""

import re
import unicodedata

from ally.server.core.errors import Invalid

JOINERS = "-."

# Scripts that are written without spaces: Thai, Lao, Burmese, Khmer, Chinese, Japanese, Korean.
_UNSPACED = re.compile(
    "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005-\u30ff\u3400-\u9fff\uac00-\ud7af"
    "\uf900-\ufaff\U00020000-\U0003ffff]"
)


def name_key(name: str) -> str:
    """Normalise a name for comparing. Two names are the same when their keys are."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())


def is_word_character(character: str) -> bool:
    """Whether it is a letter, mark or digit of any script, or `_`."""
    return character == "_" or unicodedata.category(character)[0] in "LMN"


def is_unspaced(character: str) -> bool:
    return _UNSPACED.match(character) is not None


def clean_name(typed: str, *, noun: str, sigil: str, longest: int) -> str:
    name = unicodedata.normalize("NFKC", typed).strip().removeprefix(sigil)
    if not (
        0 < len(name_key(name)) <= longest
        and all(is_word_character(character) or character in JOINERS for character in name)
        and name == name.strip(JOINERS)
    ):
        raise Invalid(
            f"bad_{noun}",
            f"A {noun} is 1 to {longest} letters or digits of any script, or _. "
            "It can have - or . inside, but no space.",
        )
    return name
