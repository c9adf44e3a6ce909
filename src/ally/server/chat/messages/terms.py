"""Splitting text into search terms, the same way for both databases. Pure.

Scripts without spaces become overlapping pairs, plus each run's last character, so that a word
of one or two characters is found: trigram indexes miss those.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from ally.server.core.names import is_unspaced, is_word_character, name_key

LONGEST_TERM = 64
SHORTEST_PREFIX = 3

_ACCENTS = re.compile("[\u0300-\u036f]")
_ASCII_WORD = re.compile("[a-z0-9]+")


@dataclass(frozen=True)
class Term:
    text: str
    prefix: bool


@dataclass(frozen=True)
class Query:
    terms: list[Term]  # All must be in the index.
    # What the terms alone cannot promise. Each must be in the text, in one of its spellings.
    literals: list[tuple[str, ...]]


def index_terms(text: str) -> str:
    if text.isascii():
        return " ".join(sorted(set(_ascii_words(text))))
    terms: set[str] = set()
    for run, unspaced in _runs(text):
        terms.update([run[at : at + 2] for at in range(len(run))] if unspaced else [run])
    return " ".join(sorted(terms))


def parse_query(text: str) -> Query:
    """Split a search into its terms.

    Punctuation only separates words, unless there is nothing else to look for.
    """
    terms, literals = [], []
    for word in text.split():
        for run, unspaced in _runs(word):
            if unspaced and len(run) > 1:
                terms += [Term(run[at : at + 2], prefix=False) for at in range(len(run) - 1)]
                literals += [_spellings(run, word)] if len(run) > 2 else []
            else:
                terms.append(Term(run, prefix=unspaced or len(run) >= SHORTEST_PREFIX))
    if not terms:
        return Query([], [(word,) for word in text.split()])
    return Query(list(dict.fromkeys(terms)), literals)


def _spellings(run: str, typed: str) -> tuple[str, ...]:
    """List the spellings to look for in stored text.

    The query is normalised and stored text is not, which matters to half-width kana and to Thai.
    """
    return (run,) if run in typed else (run, typed)


def _runs(text: str) -> Iterator[tuple[str, bool]]:
    """Yield each word, or stretch of an unspaced script, without case or accents."""
    if text.isascii():
        yield from ((word, False) for word in _ascii_words(text))
        return
    bare = _ACCENTS.sub("", unicodedata.normalize("NFD", name_key(text)))
    for unspaced, characters in groupby(unicodedata.normalize("NFC", bare), _script):
        if unspaced is not None:
            run = "".join(characters)
            yield (run if unspaced else run[:LONGEST_TERM]), unspaced


def _ascii_words(text: str) -> list[str]:
    return [word[:LONGEST_TERM] for word in _ASCII_WORD.findall(text.lower())]


def _script(character: str) -> bool | None:
    if character == "_" or not is_word_character(character) or character in "\ufe0e\ufe0f":
        return None
    return is_unspaced(character)
