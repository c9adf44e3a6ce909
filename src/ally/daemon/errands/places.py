"""An errand's place among the few that run at once, and its time limit."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, nullcontext


class Place:
    def __init__(self, usual: asyncio.Semaphore, long: asyncio.Semaphore) -> None:
        self._usual = usual
        self._long = long
        self._held = False
        self._limit = asyncio.timeout(None)

    @asynccontextmanager
    async def taken(self, seconds: float) -> AsyncIterator[None]:
        """Hold a place for the block. The wait for it counts toward the limit."""
        async with self._limit:
            self._limit.reschedule(asyncio.get_running_loop().time() + seconds)
            self._held = await self._usual.acquire()
            try:
                yield
            finally:
                self._give_up()

    @asynccontextmanager
    async def long_command(self) -> AsyncIterator[None]:
        """Stop the clock for the block, and make room for short errands from now on.

        The place is not taken again, since those who hold the others may be waiting for a lock
        that this errand holds.
        """
        with self._set_aside():
            async with self._long:
                yield

    @asynccontextmanager
    async def in_turn(self, lock: asyncio.Lock) -> AsyncIterator[None]:
        """Hold a lock for the block. A wait for it takes neither a place nor the errand's time."""
        with self._set_aside() if lock.locked() else nullcontext():
            await lock.acquire()
        try:
            yield
        finally:
            lock.release()

    @contextmanager
    def _set_aside(self) -> Iterator[None]:
        loop, deadline = asyncio.get_running_loop(), self._limit.when()
        assert deadline is not None
        left = deadline - loop.time()
        self._limit.reschedule(None)
        self._give_up()
        try:
            yield
        finally:
            self._limit.reschedule(loop.time() + left)

    def _give_up(self) -> None:
        if self._held:
            self._held = False
            self._usual.release()
