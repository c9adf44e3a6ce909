"""What the server's two kinds of WebSocket share."""

import asyncio
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect, WebSocketState

CLOSING_SECONDS = 5


async def accept(socket: WebSocket) -> None:
    try:
        await socket.accept()
    except OSError as gone:  # How the ASGI server says that the peer has hung up meanwhile.
        raise WebSocketDisconnect from gone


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
