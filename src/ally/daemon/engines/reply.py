"""Sorting what a model says into its reply, what is posted at once, and narration."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from ally.protocol.silence import without_silence


class Reply:
    def __init__(self, post: Callable[[str], None]) -> None:
        self.is_awaited = False  # A person has spoken into the turn, and has had no answer.
        self._post = post
        self._answers: list[str] = []
        self._remarks: list[str] = []

    def answer(self, text: str) -> None:
        """Keep text that is known to be for people."""
        self._answers.append(text)
        self._remarks.clear()
        self.is_awaited = False

    def remark(self, text: str) -> None:
        """Keep text that is part of the reply, unless a tool call or an answer follows it."""
        self._remarks.append(text)

    def post(self, text: str) -> None:
        self._post(text)
        self.is_awaited = False

    def call_begun(self, ally_tool: str | None = None) -> None:
        """What came before a tool call is narration, except for a person who waits for it."""
        if self.is_awaited and self._remarks:
            self.post(_joined(self._remarks))
        self._remarks.clear()
        if ally_tool == "send_message":
            self.is_awaited = False

    def steering_read(self, *, was_narrating: bool = False) -> None:
        """The model has a person's new message. What it had just said answers the earlier ones."""
        if not was_narrating:
            self._answers += self._remarks
        self._remarks.clear()
        self.is_awaited = True

    def text(self, open_questions: Sequence[str] = ()) -> str:
        return _joined([*open_questions, *self._answers, *self._remarks])

    @contextmanager
    def posted_on_failure(self) -> Iterator[None]:
        """If the block fails or is cut short, post the answers that were given by then."""
        try:
            yield
        except BaseException:
            self._post(_joined(self._answers))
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
