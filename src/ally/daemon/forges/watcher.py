"""Deciding when each project's forge is polled. A project with nothing turned on is never."""

import asyncio
import traceback
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

import structlog
from websockets import ConnectionClosed

from ally.concurrency import cancel_all
from ally.daemon.core.clock import Clock
from ally.daemon.core.folders import file_version
from ally.daemon.core.redaction import Redactor
from ally.daemon.forges.connections import Connection, Connections, as_problem, no_forge
from ally.daemon.forges.interface import ForgeFailed
from ally.daemon.forges.locating import base_of, locate
from ally.daemon.forges.poller import Poller, Send
from ally.daemon.projects.allowances import AllowanceStore
from ally.daemon.projects.forge_setup import ForgeSetup
from ally.daemon.projects.registry import project_folders
from ally.daemon.projects.settings import SETTINGS_FILE, ForgeSettings
from ally.daemon.workdirs.interface import WorkdirRefused
from ally.errors import AllyError
from ally.protocol.base import Problem
from ally.protocol.forges import ForgePolicy, ForgeStatus
from ally.protocol.link.forges import WatchedPull

log = structlog.get_logger()

LOOK_SECONDS = 0.5
SOON_SECONDS = 5
NEVER = float("inf")
# The wait grows to a tenth of the time since anything happened, up to this many intervals.
MOST_INTERVALS = 5

_BROKEN = Problem(
    code="daemon_error", message="Polling the forge broke. The daemon's log says how."
)


def wait_after(idle_seconds: float, poll_seconds: float) -> float:
    return min(max(poll_seconds, idle_seconds / 10), poll_seconds * MOST_INTERVALS)


class ForgeWatcher:
    def __init__(
        self, connections: Connections, redactor: Redactor, clock: Clock, send: Send
    ) -> None:
        self._connections, self._redactor, self._clock, self._send = (
            connections,
            redactor,
            clock,
            send,
        )
        self._watched: Sequence[WatchedPull] = ()
        self._is_told = asyncio.Event()
        self._projects: dict[str, _ProjectWatch] = {}

    def watch(self, pulls: Sequence[WatchedPull]) -> None:
        self._watched = pulls
        self._is_told.set()

    async def keep_watching(self) -> NoReturn:
        """While nothing is due, a look costs three `stat` calls for each project."""
        await self._is_told.wait()
        try:
            while True:
                with suppress(AllyError, OSError):  # The run that meets a damaged list names it.
                    self._start_due(await asyncio.to_thread(self._stamps))
                await asyncio.sleep(LOOK_SECONDS)
        finally:
            await cancel_all(*(each.task for each in self._projects.values() if each.task))

    def _stamps(self) -> dict[str, tuple[Path, object]]:
        folders = project_folders(self._connections.home)
        return {name: (at, self._stamp(name, at)) for name, at in folders.items()}

    def _stamp(self, name: str, folder: Path) -> object:
        """A value that changes with a project's settings, its owner's choices, or its remotes."""
        chosen = AllowanceStore(self._connections.home, name).path
        return folder, *map(file_version, (folder / SETTINGS_FILE, chosen, folder / ".git/config"))

    def _start_due(self, projects: dict[str, tuple[Path, object]]) -> None:
        for name, (folder, stamp) in projects.items():
            if name not in self._projects:
                poller = Poller(name, self._redactor, self._send)
                self._projects[name] = _ProjectWatch(name, self._connections, self._clock, poller)
            own = [each for each in self._watched if each.project_id == name]
            self._projects[name].start_if_due(folder, stamp, own)


class _ProjectWatch:
    def __init__(self, name: str, connections: Connections, clock: Clock, poller: Poller) -> None:
        self.task: asyncio.Task[None] | None = None
        self._name, self._connections, self._clock, self._poller = name, connections, clock, poller
        self._stamp: object = None
        self._wishes: set[object] = set()
        self._active_at = clock.elapsed()
        self._due_at = NEVER
        self._poll_seconds = ForgeSettings().poll_seconds

    def start_if_due(self, folder: Path, stamp: object, watched: list[WatchedPull]) -> None:
        """Poll when it is time, when the settings change, or when the server wants more."""
        if self.task and not self.task.done():
            return
        wishes, now = _wishes_in(watched), self._clock.elapsed()
        if is_urgent := stamp != self._stamp or not wishes <= self._wishes:
            self._active_at = now
        self._stamp, self._wishes = stamp, wishes
        if is_urgent or now >= self._due_at:
            self.task = asyncio.create_task(self._poll(folder, watched))

    async def _poll(self, folder: Path, watched: list[WatchedPull]) -> None:
        poller, changes, began = self._poller, self._poller.changes, self._clock.elapsed()
        try:
            least = await self._try(folder, watched)
        except ConnectionClosed:
            return  # The next socket begins anew.
        except Exception:  # noqa: BLE001 - a bug costs one poll, not the daemon
            log.error("poll broke", trace=poller.redactor.text(traceback.format_exc()))
            least = 0
            with suppress(ConnectionClosed):
                await poller.report_problem(_BROKEN, None)
        if poller.changes != changes:
            self._active_at = began
        wait = wait_after(began - self._active_at, self._poll_seconds)
        self._due_at = began + max(least, min(wait, SOON_SECONDS) if poller.is_unfinished else wait)

    async def _try(self, folder: Path, watched: list[WatchedPull]) -> float:
        """Poll if there is a reason to. Return how long the next one has to wait at least."""
        connection: Connection | None = None
        try:
            setup = await self._connections.setup_of(self._name, folder)
            self._poll_seconds = setup.settings.forge.poll_seconds
            if not (watched or setup.policy != ForgePolicy()):
                await self._poller.report(await self._unused(setup))
                return NEVER
            if (connection := await self._connections.open(setup)) is None:
                await self._poller.report(ForgeStatus(problem=no_forge(setup)))
            else:
                await self._poller.poll(connection, watched, setup.policy.label)
            return 0 if watched or setup.policy.label else NEVER
        except ForgeFailed as failed:
            await self._poller.report_problem(as_problem(failed), connection)
            return failed.wait_seconds
        except (AllyError, WorkdirRefused, OSError) as error:
            problem = Problem(code="workdir_refused", message=str(error))
            await self._poller.report_problem(problem, None)
            return 0

    async def _unused(self, setup: ForgeSetup) -> ForgeStatus:
        """Whether the project has a forge that the app can offer. The forge is not asked."""
        if (base := await base_of(setup)) and (found := await locate(setup, base)):
            return ForgeStatus(kind=found.kind, url=str(found))
        return ForgeStatus(problem=no_forge(setup) if setup.waiting else None)


def _wishes_in(watched: list[WatchedPull]) -> set[object]:
    return {
        wish
        for each in watched
        for wish in (
            (each.url, each.pushed, each.branch_id),
            each.merge_at,
            *(reply.id for reply in each.replies),
        )
        if wish
    }
