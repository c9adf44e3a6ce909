"""The daemon's clock, and the lease and the stopwatch that limit an attempt.

The clock counts time in two ways, since a laptop can sleep.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from ally import clocks


class Clock:
    def elapsed(self) -> float:
        """Seconds on a clock that keeps counting during sleep, as the server's does."""
        return clocks.elapsed()

    def awake(self) -> float:
        """Seconds on a clock that stands still while this machine sleeps."""
        return time.monotonic()

    def now(self) -> datetime:
        """The time of day, in this machine's zone."""
        return datetime.now().astimezone()


class Lease:
    """How long an attempt may go on without hearing from the server.

    Once it has lapsed, nothing renews it.
    """

    def __init__(self, clock: Clock, seconds: float) -> None:
        self.seconds = seconds
        self._clock = clock
        self._renewed_at = clock.elapsed()

    @property
    def lapsed(self) -> bool:
        return self._clock.elapsed() > self._renewed_at + self.seconds

    def renew(self, asked_at: float) -> None:
        """Extend the lease, counting from when the daemon asked.

        The answer may have been delayed by a sleep.
        """
        if not self.lapsed:
            self._renewed_at = max(self._renewed_at, asked_at)


class Stopwatch:
    """Measures how long an attempt has worked, leaving out sleep and waits for a person."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._read_at = clock.awake()
        self._worked = 0.0
        self._waits = 0

    def read(self) -> float:
        now = self._clock.awake()
        if not self._waits:
            self._worked += now - self._read_at
        self._read_at = now
        return self._worked

    def restart(self) -> None:
        self.read()
        self._worked = 0.0

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Stop counting for the length of the block. Pauses may overlap."""
        self.read()
        self._waits += 1
        try:
            yield
        finally:
            self.read()
            self._waits -= 1
