"""Keeping track of the paragraphs that a session knows, so that a prompt does not repeat them."""

import hashlib
from collections.abc import Sequence


class Told:
    def __init__(self, before: Sequence[str]) -> None:
        self._before = before
        self.digests: list[str] = []  # What the session knows once it has this prompt.

    def is_news(self, paragraph: str) -> bool:
        """Note that the session knows a paragraph, and say whether it has to be sent for that."""
        self.digests.append(digest := hashlib.sha256(paragraph.encode()).hexdigest()[:16])
        return digest not in self._before

    def has_lapsed(self, fact: str, *, holds: bool) -> bool:
        """Note whether a fact holds, and say if the session wrongly believes that it still does."""
        if holds:
            self.digests.append(fact)
        return not holds and fact in self._before
