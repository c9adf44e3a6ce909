"""Noticing that the time of day has jumped ahead, before anything is deleted for its age."""

import time
from collections.abc import Callable

SMALL_JUMP_SECONDS = 3600
DOUBT_SECONDS = 7 * 86_400

# Linux has a clock of its own that counts sleep. On macOS the monotonic one does.
_COUNTS_SLEEP = getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC)


def elapsed() -> float:
    """Seconds on a clock that nobody can set, and that keeps counting during sleep."""
    return time.clock_gettime(_COUNTS_SLEEP)


class ClockWatch:
    def __init__(
        self, wall: Callable[[], float] = time.time, steady: Callable[[], float] = elapsed
    ) -> None:
        self._wall, self._steady = wall, steady
        self._trust()

    def is_in_doubt(self) -> bool:
        """Whether the clock has jumped ahead. A time that nobody corrects in a week is right."""
        passed = self._steady() - self._trusted_at
        if self._wall() - self._trusted > passed + SMALL_JUMP_SECONDS and passed < DOUBT_SECONDS:
            return True
        self._trust()
        return False

    def _trust(self) -> None:
        self._trusted, self._trusted_at = self._wall(), self._steady()
