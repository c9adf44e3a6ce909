"""Listening on sockets, and reading or copying what arrives, for the relays and the proxy."""

import asyncio
import os
from asyncio import StreamReader, StreamWriter
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from pathlib import Path
from socket import AF_UNIX, SOMAXCONN, create_server, socket

import h11

from ally.concurrency import cancel_all

MOST_CONNECTIONS = 200

Streams = tuple[StreamReader, StreamWriter]
Handler = Callable[[StreamReader, StreamWriter], Awaitable[None]]


@asynccontextmanager
async def serving(handle: Handler, at: Path | socket | None = None) -> AsyncIterator[int]:
    """Listen at a path, on a socket or on loopback, and yield the port.

    Open connections end with the block.
    """
    calls: set[asyncio.Task[None]] = set()

    async def serve(reader: StreamReader, writer: StreamWriter) -> None:
        with closing(writer), suppress(OSError):
            if len(calls) <= MOST_CONNECTIONS:
                await handle(reader, writer)

    def accept(reader: StreamReader, writer: StreamWriter) -> None:
        calls.add(call := asyncio.create_task(serve(reader, writer)))
        call.add_done_callback(calls.discard)

    if isinstance(at, Path):
        listener = await asyncio.start_unix_server(accept, at)
    else:
        listener = await asyncio.start_server(accept, sock=at or create_server(("127.0.0.1", 0)))
    try:
        yield 0 if isinstance(at, Path) else listener.sockets[0].getsockname()[1]
    finally:
        listener.close()
        for call in calls:
            call.cancel()


@contextmanager
def listening_in(folder: Path, name: str) -> Iterator[socket]:
    """Listen on a Unix socket in a folder.

    Where there is a `/proc`, it is bound through the folder's descriptor, since a socket's path may
    have only about 100 bytes.
    """
    with socket(AF_UNIX) as listener:
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            short = Path(f"/proc/self/fd/{descriptor}")
            listener.bind(str((short if short.exists() else folder) / name))
        finally:
            os.close(descriptor)
        listener.listen(SOMAXCONN)
        listener.setblocking(False)
        try:
            yield listener
        finally:
            (folder / name).unlink(missing_ok=True)


async def read_body(http: h11.Connection, reader: StreamReader, limit: int) -> bytes | None:
    """Read an HTTP request's body, or return None if it is over `limit`.

    It is read to its end even so, for the refusal to get through.
    """
    body = bytearray()
    while isinstance(event := await next_event(http, reader), h11.Data):
        if len(body) <= limit:
            body += event.data
    return bytes(body) if len(body) <= limit else None


async def next_event(http: h11.Connection, reader: StreamReader) -> object:
    while (event := http.next_event()) is h11.NEED_DATA:
        http.receive_data(await reader.read(2**16))
    return event


async def join(caller: Streams, called: Streams) -> None:
    """Copy bytes both ways between two connections, until the `called` one has sent all."""

    async def send() -> None:
        await copy(caller[0], called[1])
        if called[1].can_write_eof():
            called[1].write_eof()

    sending = asyncio.create_task(send())
    try:
        await copy(called[0], caller[1])
    finally:
        await cancel_all(sending)


async def copy(source: StreamReader, target: StreamWriter) -> None:
    while (data := await source.read(2**16)) and not target.is_closing():
        target.write(data)
        await target.drain()
