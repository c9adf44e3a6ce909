"""Listening on a port, and what the server's WebSockets share."""

import asyncio
import socket as tcp
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect, WebSocketState

CLOSING_SECONDS = 5


def listen(host: str, port: int) -> tcp.socket:
    family = tcp.AF_INET6 if ":" in host else tcp.AF_INET
    listener = tcp.create_server((host, port), family=family)
    # Accepted sockets inherit this. Without it, a response sent in two parts waits 40 ms.
    listener.setsockopt(tcp.IPPROTO_TCP, tcp.TCP_NODELAY, 1)
    return listener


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
