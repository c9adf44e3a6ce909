"""The engines that a daemon keeps ready, each for the next run of one session.

The server says which runs are likely. The pool bounds their number, their memory and their wait.
"""

import asyncio
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple, NoReturn

import structlog

from ally.concurrency import cancel_all, wait_for_all
from ally.daemon.core.clock import Clock
from ally.daemon.engines.slot import EngineSlot
from ally.daemon.hosting.policy import Rights
from ally.daemon.machine.settings import Settings
from ally.daemon.runs.warm_up import rights_of, warm_up
from ally.home import Home
from ally.protocol.link.orders import Start, Warm
from ally.protocol.machines import Engine
from ally.protocol.workdirs import Selector

log = structlog.get_logger()

LOOK_SECONDS = 2


class _Purpose(NamedTuple):
    """What an engine is for, besides its session, which is one person's with one agent."""

    agent_id: str | None
    engine: Engine
    workdir: Selector
    rights: Rights


@dataclass
class _Entry:
    purpose: _Purpose
    until: float
    starting: asyncio.Task[None] | None = None
    slot: EngineSlot | None = None

    @property
    def has_started(self) -> bool:
        """Whether the start is over, which it also is if it has failed."""
        return self.starting is not None and self.starting.done()


class WarmPool:
    def __init__(self, home: Home, clock: Clock, settings: Settings) -> None:
        self._home = home
        self._clock = clock
        self._settings = settings
        self._entries: dict[str, _Entry] = {}  # By session. The one wanted last comes last.
        self._closing: dict[asyncio.Task[None], str] = {}  # Each with its session.
        self._started = asyncio.Event()

    @property
    def is_on(self) -> bool:
        return self._settings.warm_engines > 0

    def warm(
        self, order: Warm, lease_seconds: float, after: Collection[asyncio.Task[None]]
    ) -> None:
        """Start an engine once the tasks in `after` are over, or keep this session's for longer."""
        purpose = _Purpose(order.agent_id, order.engine, order.workdir, rights_of(order))
        until = self._clock.elapsed() + self._settings.warm_seconds
        if (entry := self._entries.get(order.session_id)) and entry.purpose == purpose:
            entry.until = until
            self._entries[order.session_id] = self._entries.pop(order.session_id)
            return
        self._drop(order.session_id)
        while self._entries and len(self._entries) >= self._settings.warm_engines:
            self._drop(next(iter(self._entries)))
        if self.is_on:
            entry = self._entries[order.session_id] = _Entry(purpose, until)
            starting = self._start(entry, order, lease_seconds, [*after, *self._closing])
            entry.starting = asyncio.create_task(starting)

    async def slot_for(self, start: Start, rights: Rights) -> EngineSlot:
        """The slot for an attempt, which has to close it: its session's warm one, or a new one."""
        session_id = start.session_id or ""
        purpose = _Purpose(start.agent_id, start.engine, start.workdir, rights)
        if (entry := self._entries.get(session_id)) and entry.purpose == purpose and entry.starting:
            await asyncio.wait([entry.starting])
            if self._entries.get(session_id) is entry and entry.slot:
                del self._entries[session_id]
                return entry.slot
        self._drop(session_id)
        await wait_for_all(task for task, each in self._closing.items() if each == session_id)
        return EngineSlot(self._home, start.session_id)

    async def keep_tidy(self) -> NoReturn:
        """End the engines that no run could use, and the oldest while they take too much memory.

        Timers stand still while the machine sleeps, so this polls, for as long as there are any.
        """
        while True:
            await self._started.wait()
            await asyncio.sleep(LOOK_SECONDS)
            await self._tidy()
            if not self._entries:
                self._started.clear()

    async def shut_down(self) -> None:
        for session_id in list(self._entries):
            self._drop(session_id)
        await wait_for_all(self._closing)

    async def _start(
        self, entry: _Entry, order: Warm, lease_seconds: float, after: list[asyncio.Task[None]]
    ) -> None:
        self._started.set()
        await wait_for_all(after)
        try:
            entry.slot = EngineSlot(self._home, order.session_id)
            await warm_up(self._home, entry.slot, order, lease_seconds)
        except Exception as error:  # noqa: BLE001 - the run meets it again, and tells its person
            log.info("engine not warmed", engine=order.engine.value, cause=type(error).__name__)

    async def _tidy(self) -> None:
        room = self._settings.warm_mib * 2**20
        for session_id, entry in reversed(list(self._entries.items())):
            size = await self._size_if_usable(entry)
            if size is not None and size <= room:
                room -= size
            elif self._entries.get(session_id) is entry:
                self._drop(session_id)

    async def _size_if_usable(self, entry: _Entry) -> int | None:
        if self._clock.elapsed() > entry.until:
            return None
        if not entry.has_started:
            return 0
        try:
            if entry.slot and await entry.slot.is_warm():
                return await asyncio.to_thread(entry.slot.resident_bytes)
        except Exception:
            log.exception("a warm engine could not be looked at, and is ended")
        return None

    def _drop(self, session_id: str) -> None:
        if entry := self._entries.pop(session_id, None):
            closing = asyncio.create_task(_close(entry))
            self._closing[closing] = session_id
            closing.add_done_callback(self._closing.pop)


async def _close(entry: _Entry) -> None:
    if entry.starting:
        await cancel_all(entry.starting)
    if entry.slot:
        await entry.slot.close()
