"""Listening on loopback, and reading an HTTP request there, for the relays."""

import asyncio
from asyncio import StreamReader, StreamWriter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path

import h11

MOST_CONNECTIONS = 100

Handler = Callable[[StreamReader, StreamWriter], Awaitable[None]]


@asynccontextmanager
async def serving(handle: Handler, path: Path | None = None) -> AsyncIterator[int]:
    """On a Unix socket, or else on the loopback port that it yields. Calls end with the block."""
    calls: set[asyncio.Task[None]] = set()

    async def serve(reader: StreamReader, writer: StreamWriter) -> None:
        with closing(writer), suppress(OSError):
            if len(calls) <= MOST_CONNECTIONS:
                await handle(reader, writer)

    def accept(reader: StreamReader, writer: StreamWriter) -> None:
        calls.add(call := asyncio.create_task(serve(reader, writer)))
        call.add_done_callback(calls.discard)

    listener = await (
        asyncio.start_unix_server(accept, path)
        if path
        else asyncio.start_server(accept, "127.0.0.1", 0)
    )
    try:
        yield 0 if path else listener.sockets[0].getsockname()[1]
    finally:
        listener.close()
        for call in calls:
            call.cancel()


async def read_body(http: h11.Connection, reader: StreamReader, limit: int) -> bytes | None:
    """None if it is too long. It is read to its end even so, for the refusal to get through."""
    body = bytearray()
    while isinstance(event := await next_event(http, reader), h11.Data):
        if len(body) <= limit:
            body += event.data
    return bytes(body) if len(body) <= limit else None


async def next_event(http: h11.Connection, reader: StreamReader) -> object:
    while (event := http.next_event()) is h11.NEED_DATA:
        http.receive_data(await reader.read(2**16))
    return event
