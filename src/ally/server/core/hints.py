"""Hints: notifications, sent after a commit, that there may be work.

One may be lost, since the tables hold the truth.
"""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar


@dataclass(frozen=True)
class Hint:
    workspace_id: str


H = TypeVar("H", bound=Hint)


def distinct(hints: Sequence[Hint]) -> list[Hint]:
    """Drop repeated hints, keeping the last of each.

    Keeping the first would leave a state that came back showing as the one in between.
    """
    return list(dict.fromkeys(reversed(hints)))[::-1]


class Hints:
    """Carries hints to their listeners, on the event loop."""

    def __init__(self) -> None:
        self._listeners: dict[type[Hint], list[Callable[[Any], None]]] = defaultdict(list)
        self.pass_on: Callable[[Sequence[Hint]], None] | None = None  # To the other replicas.

    def listen(self, kind: type[H], listener: Callable[[H], None]) -> None:
        self._listeners[kind].append(listener)

    @contextmanager
    def expecting(self, hint: Hint) -> Iterator[asyncio.Event]:
        """Yield an event that is set if an equal hint comes while the block lasts."""
        came = asyncio.Event()

        def listener(other: Hint) -> None:
            if other == hint:
                came.set()

        self.listen(type(hint), listener)
        try:
            yield came
        finally:
            self._listeners[type(hint)].remove(listener)

    def publish(self, *hints: Hint) -> None:
        self.deliver(*hints)
        if self.pass_on and hints:
            self.pass_on(hints)

    def deliver(self, *hints: Hint) -> None:
        """Call the listeners in this process alone."""
        for hint in hints:
            for listener in self._listeners[type(hint)]:
                listener(hint)


@dataclass(frozen=True)
class LogGrew(Hint):
    pass


@dataclass(frozen=True)
class Resync(Hint):
    """Hints from other replicas may have been lost, in any workspace."""

    workspace_id: str = ""
