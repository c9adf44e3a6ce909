"""Where a run's engine lives: a private folder and a group of processes, perhaps made ahead."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

from ally.daemon.core.folders import remove_tree
from ally.daemon.engines.startup import Connection, Fingerprint, Startup, holding_inodes
from ally.daemon.hosting.autorun import placeholders
from ally.daemon.hosting.file_view import real
from ally.daemon.hosting.processes import ProcessGroup
from ally.daemon.hosting.sandbox import new_run_folder
from ally.home import Home


@dataclass(frozen=True)
class _WarmEngine:
    startup: Startup[Any]
    fingerprint: Fingerprint
    connection: Any


class EngineSlot:
    """Serves one attempt at most, so no engine that has seen one run's words gets another's.

    It may hold a warm engine: one that has been started and greeted, and has been told of no
    session, no prompt and no tools.
    """

    def __init__(self, home: Home, session_id: str | None) -> None:
        self.folder = new_run_folder(home, session_id)
        self.processes = _processes_in(self.folder)
        self._warm: _WarmEngine | None = None
        self._held = AsyncExitStack()

    async def warm_up(self, startup: Startup[Connection], mount_points: list[Path]) -> None:
        """Start the engine. While it waits, the placeholders that it has mounts on stay."""
        self._held.enter_context(placeholders(mount_points))
        if (fingerprint := await asyncio.to_thread(startup.fingerprint)) is None:
            return
        self._held.enter_context(holding_inodes(fingerprint))
        try:
            connection = await self._held.enter_async_context(startup.started())
            if startup.before_waiting:
                await startup.before_waiting(connection)
        except Exception:
            await self._end_unused()
            raise
        self._warm = _WarmEngine(startup, fingerprint, connection)

    async def is_warm(self, startup: Startup[Any] | None = None) -> bool:
        """Whether it has a living engine that is what this start, or its own again, would give."""
        if (warm := self._warm) is None:
            return False
        now = await asyncio.to_thread((startup or warm.startup).fingerprint)
        return now == warm.fingerprint and self.processes.is_running

    @asynccontextmanager
    async def engine(self, startup: Startup[Connection]) -> AsyncIterator[Connection]:
        """Connect to the warm engine if it is what this start would give, or else to a new one."""
        fits = await self.is_warm(startup)
        warm, self._warm = self._warm, None
        if warm and fits:
            async with self._held:
                yield warm.connection
            return
        if warm:
            await self._end_unused()
        async with startup.started() as connection:
            yield connection

    def resident_bytes(self) -> int:
        """The memory of its processes. It blocks."""
        sizes = []
        for process in self.processes.members():
            with suppress(psutil.Error):
                sizes.append(process.memory_info().rss)
        return sum(sizes)

    async def close(self) -> None:
        """End whatever is left in it, and remove its folder."""
        await self._end_unused()
        await asyncio.to_thread(remove_tree, self.folder)

    async def _end_unused(self) -> None:
        await self._held.aclose()
        if self.processes.has_begun:
            await self.processes.end(at_once=True)  # It has no session to save.


def slots_left_behind(home: Home) -> list[ProcessGroup]:
    """The process groups of the slots that an earlier daemon has not closed."""
    return [_processes_in(folder) for folder in real(home.runs).glob("*")]


def _processes_in(folder: Path) -> ProcessGroup:
    """The folder lies in the home, so a daemon in a copy of the home ends none of these."""
    return ProcessGroup(str(folder))
