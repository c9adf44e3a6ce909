"""The sandbox that a run's commands share, so that one can reach a server that another started.

It lies beside the engine's and not within it, so it needs no nested namespaces. It is started
for the first command.
"""

import asyncio
import json
import socket
from asyncio.subprocess import DEVNULL, PIPE, Process
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import NoReturn

from ally.daemon.hosting import bubblewrap, private, spawner
from ally.daemon.hosting.gate import Gate
from ally.daemon.hosting.network import Network
from ally.daemon.hosting.programs import script_command, script_files
from ally.daemon.hosting.view import Access, View
from ally.daemon.hosts import Host
from ally.daemon.redaction import last_words

ANSWER_SECONDS = 30


class Commands:
    def __init__(
        self,
        gate: Gate,
        variables: Mapping[str, str],
        own_hosts: list[Host],
        went_wrong: Callable[[str], None],
    ) -> None:
        self._gate = gate
        self._view = gate.policy.commands.giving(Access.READ, script_files(spawner))
        self._variables = variables
        self._own_hosts = own_hosts
        self._went_wrong = went_wrong
        self._running: tuple[_Spawner, Network] | None = None
        self._stack = AsyncExitStack()
        self._turn = asyncio.Lock()

    def let_read(self, path: Path) -> None:
        """Add a part of the engine that its commands need. It counts from the next start."""
        if self._view.access(path) < Access.READ:
            self._view = self._view.giving(Access.READ, [path])

    def swap(self, swaps: Mapping[Path, Path]) -> None:
        """Show a path where the engine has it too. It counts from the next start."""
        self._view = self._view.swapping(swaps)

    async def serve(self, listener: socket.socket) -> NoReturn:
        """Hand each stand-in that calls to the spawner."""
        while True:
            stand_in, _ = await asyncio.get_running_loop().sock_accept(listener)
            async with self._turn:
                with stand_in:
                    await self._hand_over(stand_in)

    async def stop(self) -> None:
        """End all commands. A later one starts the sandbox anew, on the files as they then are."""
        async with self._turn:
            await self._stop()

    async def _hand_over(self, stand_in: socket.socket) -> None:
        try:
            inside, network = self._running = self._running or await self._start()
            await network.forward_loopback()
            inside.hand_over(stand_in, {**self._variables, **network.variables})
        except OSError as error:
            self._went_wrong(f"A command was not run, since its sandbox failed. {error}")
            await self._stop()

    async def _start(self) -> tuple["_Spawner", Network]:
        view = self._view.hiding(private.listening_sockets())
        inside = await self._stack.enter_async_context(_running_spawner(view))
        network = Network(self._gate, inside.lend, self._own_hosts)
        await self._stack.enter_async_context(network.opened())
        return inside, network

    async def _stop(self) -> None:
        self._running = None
        await self._stack.aclose()


class _Spawner:
    """The daemon's end of `spawner`."""

    def __init__(self, line: socket.socket, process: Process) -> None:
        self._line = line
        self._process = process
        self._turn = asyncio.Lock()

    async def lend(self, family: socket.AddressFamily) -> socket.socket:
        """A new socket in the sandbox's network."""
        async with self._turn:
            answer, lent = await asyncio.to_thread(self._ask, b"socket %d" % family)
        if lent:
            return socket.socket(fileno=lent[0])
        assert self._process.stderr
        raise OSError(None if answer else last_words(await self._process.stderr.read()))

    def hand_over(self, stand_in: socket.socket, variables: Mapping[str, str]) -> None:
        socket.send_fds(self._line, [json.dumps(variables).encode()], [stand_in.fileno()])

    def _ask(self, message: bytes) -> tuple[bytes, list[int]]:
        with suppress(ConnectionError):
            self._line.send(message)
            return socket.recv_fds(self._line, 1, 1)[:2]
        return b"", []


@asynccontextmanager
async def _running_spawner(view: View) -> AsyncIterator[_Spawner]:
    options = [*bubblewrap.APART, bubblewrap.NO_NETWORK, "--as-pid-1", "--chdir", "/"]
    walls = await asyncio.to_thread(bubblewrap.command_line, view, options)
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    with ours:
        with theirs:
            process = await asyncio.create_subprocess_exec(
                *walls,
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
