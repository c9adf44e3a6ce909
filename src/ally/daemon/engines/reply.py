"""Sorting what a model says into its reply, what is posted at once, and narration."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from ally.protocol.silence import without_silence

# How many more remarks are posted if a model's first words put its answer off. Nothing tells the
# answer from the narration around it, and a long turn has too much of that to post it all.
REMARKS_AFTER_PUTTING_OFF = 3

_LOOK = "check|look|find|see|verif|confirm|inspect|investigat|search|read|trac|dig"
_PUTS_OFF = re.compile(
    rf"\b(let me|let['’]s|I['’](ll|m)|I (will|am|need to))( \w+){{0,3}} ({_LOOK})"
    rf"|(^|[.,:;!—]\s*)({_LOOK})\w*ing\b"
    r"|\b((one|a) (moment|sec|second|minute)|hold on|get back to you)\b"
    r"|(我|先).{0,6}(查|看|找|确认|核实)|稍等|稍后",
    re.IGNORECASE,
)


class Reply:
    def __init__(self, post: Callable[[str], None]) -> None:
        self._post = post
        self._is_first = False  # Nothing has been posted since a person last spoke.
        self._owed = 0  # How many more remarks to post, for a person who has spoken into the turn.
        self._answers: list[str] = []
        self._remarks: list[str] = []

    @property
    def is_awaited(self) -> bool:
        """Whether a person has spoken into the turn, and may have had no answer yet."""
        return self._owed > 0

    def answer(self, text: str) -> None:
        """Keep text that is known to be for people."""
        self._answers.append(text)
        self._remarks.clear()
        self._owed = 0

    def remark(self, text: str) -> None:
        """Keep text that is part of the reply, unless a tool call or an answer follows it."""
        self._remarks.append(text)

    def post(self, text: str) -> None:
        self._post(text)
        puts_off = self._is_first and self.is_awaited and _PUTS_OFF.search(text)
        self._owed = REMARKS_AFTER_PUTTING_OFF if puts_off else max(self._owed - 1, 0)
        self._is_first = False

    def call_begun(self, ally_tool: str | None = None) -> None:
        """What came before a tool call is narration, except for a person who waits for it."""
        if self.is_awaited and self._remarks:
            self.post(_joined(self._remarks))
        self._remarks.clear()
        if ally_tool == "send_message":
            self._owed = 0

    def steering_read(self, *, was_narrating: bool = False) -> None:
        """The model has a person's new message. What it had just said answers the earlier ones."""
        if not was_narrating:
            self._answers += self._remarks
        self._remarks.clear()
        self._owed, self._is_first = max(self._owed, 1), True

    def text(self, open_questions: Sequence[str] = ()) -> str:
        return _joined([*open_questions, *self._answers, *self._remarks])

    @contextmanager
    def posted_on_failure(self) -> Iterator[None]:
        """If the block fails or is cut short, post the answers that were given by then."""
        try:
            yield
        except BaseException:
            self._post(_joined(self._answers + (self._remarks if self.is_awaited else [])))
            raise


def _joined(texts: Sequence[str]) -> str:
    """One text of several, less those that the model repeats later."""
    said = [text for text in texts if without_silence(text)]
    if len(said) < 2:
        return "".join(said or texts[-1:])
    said = [*map(without_silence, said)]
    return "\n\n".join(
        text
        for number, text in enumerate(said, start=1)
        if not any(f"\n{text}\n" in f"\n{later}\n" for later in said[number:])
    )
