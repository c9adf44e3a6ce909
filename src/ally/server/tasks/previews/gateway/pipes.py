"""Pipes: WebSockets that a daemon opens on request, each joined to its preview's one port.

Each is a connection of its own, so a slow one holds up neither another nor the daemon's link.
"""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass

from starlette.websockets import WebSocket, WebSocketDisconnect

from ally.concurrency import until_first_ends
from ally.protocol.link import PIPE_CHUNK_BYTES
from ally.server.core.hints import Hint
from ally.server.core.http.sockets import accept
from ally.server.core.ids import new_id
from ally.server.tasks.previews.tables import PreviewRecord

OPENING_SECONDS = 15


@dataclass(frozen=True)
class PipeWanted(Hint):
    machine_id: str
    preview_id: str
    pipe_id: str


class Pipe:
    def __init__(self, socket: WebSocket) -> None:
        self.closed = asyncio.Event()
        self._socket = socket
        self._arrived: asyncio.Queue[bytes] = asyncio.Queue(1)

    async def read(self) -> bytes:
        """The next bytes, or none once the dev server has hung up."""
        if self.closed.is_set() and self._arrived.empty():
            return b""
        return await self._arrived.get()

    async def write(self, data: bytes) -> None:
        try:
            for start in range(0, len(data), PIPE_CHUNK_BYTES):
                await self._socket.send_bytes(data[start : start + PIPE_CHUNK_BYTES])
        except (WebSocketDisconnect, RuntimeError) as closed:
            raise ConnectionResetError from closed

    async def listen(self) -> None:
        """Pass on what arrives, as fast as it is read, until either end closes the pipe."""
        try:
            await until_first_ends(self._pass_on(), self.closed.wait())
        finally:
            self.closed.set()
            if self._arrived.empty():
                self._arrived.put_nowait(b"")

    async def _pass_on(self) -> bool:
        while data := (await self._socket.receive()).get("bytes"):
            await self._arrived.put(data)
        return True


class Pipes:
    """Asks daemons for pipes, and hands each to the request that waits for it."""

    def __init__(self, publish: Callable[[Hint], None]) -> None:
        self._publish = publish
        self._awaited: dict[tuple[str, str], asyncio.Future[Pipe]] = {}

    async def open(self, preview: PreviewRecord) -> Pipe:
        key = preview.machine_id, new_id("pip")
        self._awaited[key] = arrival = asyncio.Future[Pipe]()
        self._publish(PipeWanted(preview.workspace_id, preview.machine_id, preview.id, key[1]))
        try:
            async with asyncio.timeout(OPENING_SECONDS):
                return await arrival
        except BaseException:
            if not arrival.cancel() and not arrival.cancelled():
                arrival.result().closed.set()
            raise
        finally:
            del self._awaited[key]

    async def serve(self, socket: WebSocket, machine_id: str, pipe_id: str) -> None:
        """Take a daemon's pipe. One that this replica does not wait for is left unaccepted."""
        if (arrival := self._awaited.get((machine_id, pipe_id))) is None:
            return
        await accept(socket)
        if not arrival.done():
            arrival.set_result(pipe := Pipe(socket))
            await pipe.listen()
