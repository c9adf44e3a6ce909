"""A small cache, whose entries age and whose oldest make room."""

from typing import Generic, TypeVar

from ally.daemon.core.clock import Clock

Value = TypeVar("Value")

MAX_ENTRIES = 1000
MINUTES = 5 * 60  # For what seldom changes, such as a permission.
DAY = 24 * 3600  # For what never does.


class Cache(Generic[Value]):
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._entries: dict[str, tuple[float, Value]] = {}

    def get(self, key: str) -> Value | None:
        good_until, value = self._entries.get(key, (0, None))
        return value if self._clock.elapsed() < good_until else None

    def put(self, key: str, value: Value, seconds: float) -> None:
        self._entries.pop(key, None)
        self._entries[key] = (self._clock.elapsed() + seconds, value)
        if len(self._entries) > MAX_ENTRIES:
            del self._entries[next(iter(self._entries))]
