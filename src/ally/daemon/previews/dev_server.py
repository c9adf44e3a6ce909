"""One dev server, from its start to its end, in a sandbox of its own."""

import asyncio
import socket
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from ally.concurrency import until_first_ends
from ally.daemon.commands.log import Log
from ally.daemon.commands.shell import Shell, ShellContext, open_shell
from ally.daemon.core.clock import Clock
from ally.daemon.core.errors import AttemptEnded
from ally.daemon.core.folders import FileRefused
from ally.daemon.core.sockets import Streams
from ally.daemon.hosting import private
from ally.daemon.workdirs.interface import Workdir
from ally.protocol.errands.projects import StartPreview
from ally.protocol.link.frames import FoundPreview
from ally.protocol.previews import PreviewEnd

LISTEN_SECONDS = 120
LOOK_SECONDS = 0.1
MOST_RESTARTS = 20

_NEVER_LISTENED = (
    "Nothing has listened on port {port} in {seconds} seconds. "
    "`worktrees.preview` in ally.toml has to listen on $PORT."
)
_RESTARTING = "Ally starts the command again, since files that its sandbox protects have changed."


@dataclass(frozen=True)
class Launch:
    """What is to be run, and where. Its command is approved."""

    request: StartPreview
    context: ShellContext
    workdir: Workdir
    line: str
    log: Log


class DevServer:
    def __init__(self, launch: Launch, clock: Clock, on_change: Callable[[], None]) -> None:
        self.request = launch.request
        self.stopping = asyncio.Event()
        self._launch = launch
        self._clock = clock
        self._on_change = on_change
        self._port = _free_port()
        self._shell: Shell | None = None
        self._has_listened = False
        self._end: PreviewEnd | None = None
        self._started_at = self._used_at = clock.elapsed()

    def report(self) -> FoundPreview:
        port, log = self._port if self._has_listened else None, self._launch.log.text
        return FoundPreview(id=self.request.preview_id, port=port, end=self._end, log=log)

    def note_use(self) -> None:
        self._used_at = self._clock.elapsed()

    async def connect(self) -> Streams:
        """Connect to its `$PORT`, or raise `OSError`."""
        if self._shell is None:
            raise ConnectionRefusedError
        return await self._shell.connect(self._port)

    async def run(self) -> None:
        """Run it to its end, which is reported once nothing is left of it."""
        end = None
        try:
            for _ in range(MOST_RESTARTS):
                if end := await self._run_once():
                    break
                self._launch.log.note(_RESTARTING)
        except (AttemptEnded, FileRefused, OSError) as error:
            self._launch.log.note(str(error))
        finally:
            self._end = end or PreviewEnd.NOT_STARTED
            self._on_change()

    async def _run_once(self) -> PreviewEnd | None:
        """Run the command in a new sandbox. None if that has to be made anew."""
        launch, memory = self._launch, self._memory()
        async with open_shell(launch.context, launch.workdir, launch.log) as shell:
            self._shell = shell
            try:
                return await until_first_ends(self._command(shell), self._supervise(memory))
            finally:
                self._shell = None

    async def _command(self, shell: Shell) -> PreviewEnd | None:
        await shell.run(self._launch.line, {"PORT": str(self._port), "BROWSER": "none"})
        commands = shell.sandbox.commands
        return None if commands and commands.was_outdated else PreviewEnd.EXITED

    async def _supervise(self, memory: set[Path]) -> PreviewEnd | None:
        """Wait for a reason to end it. Memory that appears later has no mount to hide it."""
        while not (end := self._due_end()) and self._memory() <= memory:
            if not self._has_listened:
                await self._look_for_port()
            await asyncio.sleep(LOOK_SECONDS)
        return end

    def _due_end(self) -> PreviewEnd | None:
        now = self._clock.elapsed()
        if self.stopping.is_set():
            return PreviewEnd.ASKED
        if now > self._started_at + self.request.most_seconds:
            return PreviewEnd.TIME_LIMIT
        if self._has_listened:
            return PreviewEnd.IDLE if now > self._used_at + self.request.idle_seconds else None
        if now > self._started_at + LISTEN_SECONDS:
            self._launch.log.note(_NEVER_LISTENED.format(port=self._port, seconds=LISTEN_SECONDS))
            return PreviewEnd.NEVER_LISTENED
        return None

    async def _look_for_port(self) -> None:
        try:
            (await self.connect())[1].close()
        except OSError:
            return
        self._has_listened = True
        self.note_use()
        self._on_change()

    def _memory(self) -> set[Path]:
        """The memory that git has put in a worktree. The project's own folder has placeholders."""
        workdir = self._launch.workdir
        paths = private.memory_in(workdir.folder) if workdir.worktree else []
        return {each for each in paths if each.name != ".ally" and each.exists()}


def _free_port() -> int:
    """A port that is free on this machine, where a dev server with no sandbox listens."""
    with socket.create_server(("127.0.0.1", 0)) as trial:
        port: int = trial.getsockname()[1]
        return port
