"""Group commit: the writes that wait for a workspace share its lock, and one commit."""

import asyncio
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from ally.server.core.hints import Hint
from ally.server.core.transaction import Transaction

# Each has a savepoint, and PostgreSQL slows every reader once a transaction has over 64.
LARGEST_BATCH = 48


@dataclass
class Write:
    verb: Callable[[Transaction], Any]
    settled: asyncio.Event = field(default_factory=asyncio.Event)
    result: Any = None
    hints: list[Hint] = field(default_factory=list)
    error: BaseException | None = None

    async def outcome(self) -> Any:
        await self.settled.wait()
        if self.error:
            raise self.error
        return self.result


class Batch:
    """Takes writes until its turn has come, and never waits for more: a lone one pays nothing."""

    def __init__(self, first: Write) -> None:
        self._writes = [first]
        self._closed = False
        self._lock = threading.Lock()

    def join(self, write: Write) -> bool:
        with self._lock:
            has_room = not self._closed and len(self._writes) < LARGEST_BATCH
            if has_room:
                self._writes.append(write)
        return has_room

    def close(self) -> list[Write]:
        with self._lock:
            self._closed = True
        return self._writes
