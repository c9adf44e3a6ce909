"""All of a daemon's previews. They outlast its link, and end with the daemon."""

import asyncio
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, field

from ally.concurrency import cancel_all
from ally.daemon.core.clock import Clock
from ally.daemon.previews.dev_server import DevServer, Launch
from ally.daemon.previews.pipes import PipeDialler
from ally.protocol.link.frames import OpenPipe, PreviewsFound
from ally.protocol.workdirs import Selector

MOST_PREVIEWS = 8
MOST_PIPES = 128  # For each preview.
LOG_SECONDS = 1


@dataclass(frozen=True)
class _Preview:
    server: DevServer
    running: asyncio.Task[None]
    pipes: set[asyncio.Task[None]] = field(default_factory=set)


class Supervisor:
    def __init__(self, clock: Clock, dialler: PipeDialler) -> None:
        self._clock = clock
        self._dialler = dialler
        self._previews: dict[str, _Preview] = {}
        self._wanted: Collection[str] = ()
        self._changed = asyncio.Event()

    @property
    def is_full(self) -> bool:
        return sum(not each.running.done() for each in self._previews.values()) >= MOST_PREVIEWS

    def start(self, launch: Launch) -> None:
        """Start a preview, unless the server has withdrawn it meanwhile."""
        if (preview_id := launch.request.preview_id) in self._wanted:
            server = DevServer(launch, self._clock, self._changed.set)
            self._previews[preview_id] = _Preview(server, asyncio.create_task(server.run()))
            self._changed.set()

    def keep_only(self, preview_ids: Collection[str]) -> None:
        """Stop all other previews. One that has ended is reported until it is not named here."""
        self._wanted = preview_ids
        for preview_id, preview in list(self._previews.items()):
            if preview_id not in preview_ids:
                preview.server.stopping.set()
                if preview.running.done() and not preview.pipes:
                    del self._previews[preview_id]

    def open_pipe(self, order: OpenPipe) -> None:
        if (preview := self._previews.get(order.preview_id)) and len(preview.pipes) < MOST_PIPES:
            pipe = asyncio.create_task(self._dialler.serve(order.pipe_id, preview.server))
            preview.pipes.add(pipe)
            pipe.add_done_callback(preview.pipes.discard)

    async def stop_in(self, workdir: Selector) -> None:
        """Stop a workdir's preview, and wait until its processes are gone."""
        await self._stop(lambda server: server.request.workdir == workdir)

    async def shut_down(self) -> None:
        await self._stop(lambda _: True)

    async def reports(self) -> AsyncIterator[PreviewsFound]:
        """Yield how the previews stand: at once, and then at each change."""
        last = None
        while True:
            self._changed.clear()
            previews = list(self._previews.values())
            if (
                found := PreviewsFound(previews=[each.server.report() for each in previews])
            ) != last:
                yield (last := found)
            printing = any(not each.running.done() for each in previews)
            with suppress(TimeoutError):
                async with asyncio.timeout(LOG_SECONDS if printing else None):
                    await self._changed.wait()

    async def _stop(self, is_meant: Callable[[DevServer], bool]) -> None:
        meant = [each for each in self._previews.values() if is_meant(each.server)]
        for preview in meant:
            preview.server.stopping.set()
        for preview in meant:
            await asyncio.wait([preview.running])
            await cancel_all(*preview.pipes)
