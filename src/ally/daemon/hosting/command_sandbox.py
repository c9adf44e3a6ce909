"""The sandbox that a run's commands share, so that one can reach a server that another started.

It lies beside the engine's and not within it, so it needs no nested namespaces. It is started
for the first command.
"""

import asyncio
import json
import socket
from asyncio.subprocess import DEVNULL, PIPE, Process
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

from ally.concurrency import cancel_all
from ally.daemon.core.hosts import Host
from ally.daemon.core.redaction import output_tail
from ally.daemon.core.sockets import Streams
from ally.daemon.hosting import bubblewrap, private, shim, spawner
from ally.daemon.hosting.approver import Approver
from ally.daemon.hosting.autorun_watch import AutorunWatch
from ally.daemon.hosting.file_view import Access, FileView, real
from ally.daemon.hosting.network import Network
from ally.daemon.hosting.programs import script_command, script_files

ANSWER_SECONDS = 30
WATCH_SECONDS = 0.1


class CommandSandbox:
    def __init__(
        self,
        approver: Approver,
        variables: Mapping[str, str],
        server_hosts: list[Host],
        show_error: Callable[[str], None],
    ) -> None:
        self.was_outdated = False  # Whether it has ever ended its commands for that.
        self._approver = approver
        self._view = approver.policy.commands.giving(Access.READ, script_files(spawner))
        self._variables = variables
        self._server_hosts = server_hosts
        self._show_error = show_error
        self._running: _Running | None = None
        self._busy = False  # Whether a command has been alive since the last look.
        self._stack = AsyncExitStack()
        self._lock = asyncio.Lock()

    def let_read(self, path: Path) -> None:
        """Let commands read a part of the engine that they need, from the sandbox's next start."""
        if self._view.access(path) < Access.READ:
            self._view = self._view.giving(Access.READ, [path])

    def swap(self, swaps: Mapping[Path, Path]) -> None:
        """Give commands the same swapped paths as the engine, from the sandbox's next start."""
        self._view = self._view.swapping(swaps)

    @asynccontextmanager
    async def serving(self, listener: socket.socket) -> AsyncIterator[None]:
        """Run the commands that the shims send, for the length of the block. Then end them all."""
        jobs = [
            asyncio.create_task(each)
            for each in (self._take_calls(listener), self._keep_checking())
        ]
        try:
            yield
        finally:
            await cancel_all(*jobs)
            await self._stop()

    async def run_apart(
        self,
        scratch: Path,
        command: list[str],
        folder: Path,
        env: dict[str, str],
        streams: Sequence[int],
    ) -> int:
        """Run one command in a sandbox like this one, and return its status.

        It shares no processes or ports with other commands, and alone sees `scratch`.
        """
        apart = CommandSandbox(self._approver, {}, self._server_hosts, self._show_error)
        apart._view = self._view.giving(Access.WRITE, [scratch])
        apart.let_read(real(Path(command[0])))
        env = {name: env[name] for name in env if not name.lower().endswith("_proxy")}
        request = json.dumps({"command": command, "folder": str(folder), "env": env}).encode()
        loop, (ours, theirs) = asyncio.get_running_loop(), socket.socketpair()
        try:
            with ours, theirs:
                async with apart._exclusively():
                    await apart._hand_over(theirs)
                theirs.close()
                socket.send_fds(ours, [b"%8d" % len(request)], streams)
                ours.setblocking(False)
                await loop.sock_sendall(ours, request)
                return (await loop.sock_recv(ours, 1) or b"\x7f")[0]
        finally:
            await asyncio.shield(apart._stop())

    async def connect(self, port: int) -> Streams:
        """Connect to a port on the sandbox's own loopback."""
        if self._running is None:
            raise ConnectionRefusedError("No command is running in the sandbox.")
        return await self._running.network.connect_inside(port)

    @property
    def pid(self) -> int | None:
        """Of its bubblewrap, while it runs."""
        return self._running.spawner.pid if self._running else None

    async def stop_all(self) -> None:
        """End all commands. A later one starts the sandbox anew, on the files as they then are."""
        async with self._exclusively():
            await self._stop()

    async def _take_calls(self, listener: socket.socket) -> NoReturn:
        """Accept connections from shims. Each calls with its command, and again when that ends."""
        loop = asyncio.get_running_loop()
        while True:
            try:
                caller, _ = await loop.sock_accept(listener)
            except OSError:  # The daemon is out of descriptors, so the call waits.
                await asyncio.sleep(WATCH_SECONDS)
                continue
            with caller:
                async with self._exclusively():
                    has_command = await loop.sock_recv(caller, 1) == shim.RUN
                    await self._check_autorun(before_command=has_command)
                    if has_command:
                        await self._hand_over(caller)

    async def _keep_checking(self) -> NoReturn:
        while True:
            await asyncio.sleep(WATCH_SECONDS)
            if self._busy:
                async with self._exclusively():
                    await self._check_autorun(before_command=False)

    @asynccontextmanager
    async def _exclusively(self) -> AsyncIterator[None]:
        """Hold the lock for the block. An error in it ends the commands, and not the run."""
        async with self._lock:
            try:
                yield
            except Exception as error:  # noqa: BLE001 - the transcript gets it
                self._show_error(f"The commands' sandbox has failed. {error}")
                await self._stop()

    async def _hand_over(self, caller: socket.socket) -> None:
        running = self._running = self._running or await self._start()
        await running.network.forward_loopback()
        self._busy = True
        running.spawner.hand_over(caller, {**self._variables, **running.network.variables})

    async def _check_autorun(self, *, before_command: bool) -> None:
        """Rename autorun files that commands planted, and stop the sandbox if it is out of date.

        What appears while no command is alive is the owner's, or an approved command's.
        """
        if (running := self._running) is None or not self._approver.policy.rights.writes:
            return
        if self._busy:
            idle = await running.spawner.is_idle()
            running.watch.rename_planted()
            self._busy = not idle
        if running.watch.is_outdated(at_all=before_command and not self._busy):
            self.was_outdated = True
            await self._stop()

    async def _start(self) -> "_Running":
        watch = AutorunWatch(self._approver.policy, self._show_error)
        view = self._view.hiding(private.listening_sockets())
        inside = await self._stack.enter_async_context(_running_spawner(view))
        network = Network(self._approver, inside.new_socket, self._server_hosts)
        await self._stack.enter_async_context(network.opened())
        return _Running(inside, network, watch)

    async def _stop(self) -> None:
        await self._stack.aclose()
        if self._running and self._busy and self._approver.policy.rights.writes:
            self._running.watch.rename_planted()
        self._running, self._busy = None, False


@dataclass(frozen=True)
class _Running:
    spawner: "_Spawner"
    network: Network
    watch: AutorunWatch


class _Spawner:
    """The daemon's connection to the `spawner` process in the sandbox."""

    def __init__(self, line: socket.socket, process: Process) -> None:
        self.pid = process.pid
        self._line = line
        self._process = process
        self._lock = asyncio.Lock()

    async def new_socket(self, family: socket.AddressFamily) -> socket.socket:
        """A new socket in the sandbox's network."""
        if not (made := (await self._ask(b"socket %d" % family))[1]):
            raise OSError("The sandbox has no socket of this family.")
        return socket.socket(fileno=made[0])

    async def is_idle(self) -> bool:
        """Whether no process is left of any command that has been handed over."""
        return (await self._ask(b"idle"))[0] == b"+"

    def hand_over(self, caller: socket.socket, variables: Mapping[str, str]) -> None:
        socket.send_fds(self._line, [json.dumps(variables).encode()], [caller.fileno()])

    async def _ask(self, message: bytes) -> tuple[bytes, list[int]]:
        """Send the spawner a request, and wait for its answer.

        The wait is shielded from cancelling, since an answer that nobody read would be taken for
        the next one.
        """
        answer, given = await asyncio.shield(self._exchange_locked(message))
        if not answer:
            assert self._process.stderr
            raise OSError(output_tail(await self._process.stderr.read()))
        return answer, given

    async def _exchange_locked(self, message: bytes) -> tuple[bytes, list[int]]:
        async with self._lock:
            return await asyncio.to_thread(self._exchange, message)

    def _exchange(self, message: bytes) -> tuple[bytes, list[int]]:
        with suppress(ConnectionError):
            self._line.send(message)
            return socket.recv_fds(self._line, 1, 1)[:2]
        return b"", []


@asynccontextmanager
async def _running_spawner(view: FileView) -> AsyncIterator[_Spawner]:
    options = [*bubblewrap.OWN_NAMESPACES, bubblewrap.NO_NETWORK, "--as-pid-1", "--chdir", "/"]
    isolation = await asyncio.to_thread(bubblewrap.command_line, view, options)
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    with ours:
        with theirs:
            process = await asyncio.create_subprocess_exec(
                *isolation,
                *script_command(spawner),
                stdin=theirs.fileno(),
                stdout=DEVNULL,
                stderr=PIPE,
                env={},
            )
        ours.settimeout(ANSWER_SECONDS)
        try:
            yield _Spawner(ours, process)
        finally:
            # The spawner exits at this, and bubblewrap once the kernel has ended all the rest.
            ours.shutdown(socket.SHUT_RDWR)
            with suppress(TimeoutError):
                async with asyncio.timeout(ANSWER_SECONDS):
                    await process.wait()
            with suppress(ProcessLookupError):
                process.kill()
