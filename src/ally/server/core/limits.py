"""Rate limits, kept in memory: a restart forgives everyone."""

import math
import threading
from collections.abc import Hashable

from ally.server.core.clock import Clock
from ally.server.core.errors import RateLimited
from ally.server.core.settings import MINUTE, Settings

MOST_KEYS = 100_000
# An account's limit on guesses is that of this many addresses, so one alone cannot use it up.
GUESSING_ADDRESSES = 10


class RateLimit:
    """A token bucket per key."""

    def __init__(self, clock: Clock, *, per_second: float, burst: float) -> None:
        self._clock = clock
        self._per_second = per_second
        self._burst = burst
        self._lock = threading.Lock()
        self._buckets: dict[Hashable, tuple[float, float]] = {}  # Least recently used first.

    def spend(self, key: Hashable) -> None:
        now = self._clock().timestamp()
        with self._lock:
            left, then = self._buckets.pop(key, (self._burst, now))
            left = min(self._burst, left + max(0, now - then) * self._per_second)
            self._buckets[key] = (left - 1 if left >= 1 else left, now)
            if len(self._buckets) > MOST_KEYS:
                del self._buckets[next(iter(self._buckets))]
        if left < 1:
            raise RateLimited(math.ceil((1 - left) / self._per_second))

    def forgive(self, key: Hashable) -> None:
        with self._lock:
            self._buckets.pop(key, None)


class RateLimits:
    def __init__(self, settings: Settings, clock: Clock) -> None:
        def limit(per_second: float, burst: float) -> RateLimit:
            burst = burst if settings.rate_limit == "on" else math.inf
            return RateLimit(clock, per_second=per_second, burst=burst)

        failures = settings.failed_sign_ins_per_minute
        self.writes = limit(settings.writes_per_second, settings.write_burst)
        self.sign_ins = limit(failures / MINUTE, failures)
        together = GUESSING_ADDRESSES * failures
        self.sign_ins_from_anywhere = limit(together / MINUTE, together)
        per_hook = settings.deliveries_per_minute
        self.deliveries = limit(per_hook / MINUTE, per_hook)
