"""Pipes: each joins a WebSocket that the daemon opens to the server with a dev server's port."""

from asyncio import StreamReader, StreamWriter
from contextlib import closing, suppress
from dataclasses import dataclass, field
from http import HTTPStatus

import structlog
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

from ally.client.address import socket_url
from ally.concurrency import until_first_ends
from ally.daemon.previews.dev_server import DevServer
from ally.protocol.link import PIPE_CHUNK_BYTES, PIPES_PATH
from ally.proxies import proxy_for

log = structlog.get_logger()

# Of several replicas, only the one that has asked for a pipe takes it.
MOST_DIALS = 30


@dataclass(frozen=True)
class PipeDialler:
    url: str
    token: str = field(repr=False)

    async def serve(self, pipe_id: str, server: DevServer) -> None:
        """Open a pipe, and copy both ways until either end closes it."""
        try:
            pipe = await self._dial(pipe_id)
        except (OSError, WebSocketException) as error:
            log.warning("no pipe for a preview", cause=str(error))
            return
        try:
            with suppress(OSError, ConnectionClosed):
                reader, writer = await server.connect()
                with closing(writer):
                    await until_first_ends(_ask(pipe, writer, server), _answer(reader, pipe))
            await pipe.close()
        finally:
            pipe.transport.abort()  # A preview that is being stopped waits for no goodbye.

    async def _dial(self, pipe_id: str) -> ClientConnection:
        for _ in range(MOST_DIALS):
            try:
                return await connect(
                    socket_url(self.url, f"{PIPES_PATH}/{pipe_id}"),
                    additional_headers={"Authorization": f"Bearer {self.token}"},
                    proxy=proxy_for(self.url),
                    compression=None,
                    max_size=PIPE_CHUNK_BYTES,
                    max_queue=4,
                    ping_timeout=None,  # The server does not read while its browser is slow.
                    close_timeout=60,  # It may have a response's end still to read.
                )
            except InvalidStatus as refusal:
                if refusal.response.status_code != HTTPStatus.FORBIDDEN:
                    raise
        raise ConnectionRefusedError("No server that was reached waits for this pipe.")


async def _ask(pipe: ClientConnection, writer: StreamWriter, server: DevServer) -> None:
    """Copy what the browser sends. A dev server that has stopped reading may still answer."""
    while True:
        data = await pipe.recv(decode=False)
        server.note_use()
        with suppress(OSError):
            if not writer.is_closing():
                writer.write(data)
                await writer.drain()


async def _answer(reader: StreamReader, pipe: ClientConnection) -> None:
    while data := await reader.read(PIPE_CHUNK_BYTES):
        await pipe.send(data)
