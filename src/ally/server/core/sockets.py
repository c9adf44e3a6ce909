"""What the server's two kinds of WebSocket share."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from typing import TypeVar

from starlette.websockets import WebSocket, WebSocketDisconnect, WebSocketState

T = TypeVar("T")

CLOSING_SECONDS = 5


async def first_of(*jobs: Awaitable[T]) -> T:
    """The outcome of whichever job ends first. The others are cancelled."""
    tasks = [asyncio.ensure_future(job) for job in jobs]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        return next(task for task in tasks if task in done).result()
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def send(socket: WebSocket, frame: str) -> None:
    try:
        await socket.send_text(frame)
    except RuntimeError as closed:  # How the ASGI server says that it has closed the socket.
        raise WebSocketDisconnect from closed


async def close(socket: WebSocket, code: int = 1000) -> None:
    """Say goodbye, unless the peer has gone or will not listen."""
    if socket.client_state is socket.application_state is WebSocketState.CONNECTED:
        with suppress(WebSocketDisconnect, RuntimeError, TimeoutError):
            async with asyncio.timeout(CLOSING_SECONDS):
                await socket.close(code)
