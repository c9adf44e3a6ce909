"""Keeping calls within a service's rate limit, by making each wait for its turn."""

import asyncio
import time
from collections import deque


class Pace:
    def __init__(self, most: int, seconds: float) -> None:
        self._turns: deque[float] = deque(maxlen=most)
        self._seconds = seconds

    async def wait(self) -> None:
        await asyncio.sleep(self.take_turn(time.monotonic()))

    def take_turn(self, now: float) -> float:
        """Reserve the next turn, and return the seconds until then."""
        full = len(self._turns) == self._turns.maxlen
        self._turns.append(turn := max(now, self._turns[0] + self._seconds) if full else now)
        return turn - now
