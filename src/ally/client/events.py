"""Following the event log over a WebSocket, across lost connections."""

import atexit
import random
import time
from collections.abc import Generator, Iterator
from contextlib import ExitStack
from urllib.parse import urlencode

from anyio.from_thread import start_blocking_portal
from pydantic import TypeAdapter, ValidationError
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

from ally.client.address import socket_url
from ally.client.errors import ApiError, ClientError, Unreachable
from ally.client.responses import parse_error, unreachable_error
from ally.protocol.base import API_PREFIX, tolerating_newer
from ally.protocol.events import CLOSED_RELOAD, CLOSED_SIGNED_OUT, Frame
from ally.proxies import proxy_for

LONGEST_PAUSE_SECONDS = 5.0

_frames: TypeAdapter[Frame] = TypeAdapter(Frame)


def follow_events(
    url: str, headers: dict[str, str], *, after: int, signals: bool, retry_seconds: float
) -> Generator[Frame, None, None]:
    lost_at: float | None = None
    while True:
        try:
            for frame in _read_socket(url, headers, after):
                lost_at = None
                if frame.position is not None:
                    after = frame.position
                if frame.position is not None or signals:
                    yield frame
        except Unreachable:
            lost_at = lost_at or time.monotonic()
            outage = time.monotonic() - lost_at
            if outage >= retry_seconds:
                raise
            # The pause grows with the outage, and differs so that clients return one by one.
            time.sleep(min(0.1 + outage / 2, LONGEST_PAUSE_SECONDS) * random.uniform(0.5, 1))


def _read_socket(url: str, headers: dict[str, str], after: int) -> Iterator[Frame]:
    """Yield the frames of one connection, which always ends in an error.

    The socket has an event loop of its own. The library's threaded client reads and writes one
    TLS connection from two threads at once, which now and then hangs or crashes the process.
    """
    # Signals are always asked for: on a quiet log, they alone show that an outage is over.
    query = urlencode({"after": after, "signals": "true"})
    try:
        with ExitStack() as stack:
            portal = stack.enter_context(start_blocking_portal())
            # Left to the interpreter's last sweep, closing would wait for a thread that is frozen.
            stack.callback(atexit.unregister, atexit.register(stack.close))
            opening = connect(
                socket_url(url, f"{API_PREFIX}/events?{query}"),
                additional_headers=headers,
                proxy=proxy_for(url),
                max_size=None,
                close_timeout=1,
            )
            socket = stack.enter_context(portal.wrap_async_context_manager(opening))
            while True:
                if frame := _known_frame(portal.call(socket.recv)):
                    yield frame
    except (OSError, WebSocketException) as error:
        raise _explain(url, error) from error


def _known_frame(raw: str | bytes) -> Frame | None:
    """Parse a frame. None for a type that a later release has added, which a client skips."""
    try:
        with tolerating_newer():
            return _frames.validate_json(raw, extra="ignore")
    except ValidationError:
        return None


def _explain(url: str, error: Exception) -> ClientError:
    if isinstance(error, InvalidStatus) and error.response.status_code < 500:
        return parse_error(url, error.response.status_code, bytes(error.response.body))
    code = error.rcvd.code if isinstance(error, ConnectionClosed) and error.rcvd else None
    if code == CLOSED_SIGNED_OUT:
        return ApiError(401, "signed_out", "This token is not valid, or no longer is.")
    if code == CLOSED_RELOAD:
        return ApiError(409, "reload", "Too many events were missed to resume. Load state again.")
    return unreachable_error(url, error)
