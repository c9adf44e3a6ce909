"""The long connection: kept open and answering, with each event acknowledged once it is safe."""

import asyncio
import base64
import json
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import NoReturn
from urllib.parse import parse_qs, urlsplit

import structlog
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import InvalidStatus, WebSocketException

from ally.concurrency import until_first_ends
from ally.proxies import proxy_for
from ally.server.integrations.bridges.feishu.api import Api, Body, FeishuError
from ally.server.integrations.bridges.feishu.frames import CONTROL, DATA, Frame
from ally.server.integrations.bridges.service import (
    BridgeError,
    Deferred,
    Listener,
    Rejected,
    Suspended,
    Unanswered,
)

log = structlog.get_logger(__name__)
Handler = Callable[[bytes], Awaitable[Body | None]]
LONGEST_PING_SECONDS, LONGEST_PONG_SECONDS = 30, 10
PART_SECONDS = 5
MOST_FRAME_BYTES = 4 * 2**20
WRONG_DOMAIN = 1000040351
_BUSY = (1, 1000040343)  # The only codes at which Feishu's own SDK asks again.


async def hold_connection(api: Api, listener: Listener, handle: Handler) -> None:
    try:
        await _connect(api, listener, handle)
    except FeishuError as error:
        passes = error.code in _BUSY
        raise (Deferred(str(error)) if passes else Suspended(explain(error))) from None
    except (OSError, WebSocketException) as error:
        lasts = isinstance(error, InvalidStatus) and "handshake-status" in error.response.headers
        raise (Suspended if lasts else Unanswered)(explain(error)) from None


def explain(error: Exception) -> str:
    """Describe a connection error for people.

    A library's own words are never used, since they may hold the address and its key.
    """
    match error:
        case FeishuError(code=code) if code == WRONG_DOMAIN:
            return "The app is of the other domain. Choose Lark in place of Feishu, or the reverse."
        case BridgeError():
            return str(error)
        case InvalidStatus(response=response):
            why = " ".join(response.headers.get_all("handshake-msg"))[:200]
            return f"Feishu refused the connection: {why or response.status_code}."
        case TimeoutError():
            return "Feishu stopped answering."
    return f"The connection to Feishu was lost ({type(error).__name__})."


async def _connect(api: Api, listener: Listener, handle: Handler) -> None:
    offer = await api.connection_offer()
    try:
        service = int(parse_qs(urlsplit(offer["URL"]).query)["service_id"][0])
        interval = float(
            (offer.get("ClientConfig") or {}).get("PingInterval") or LONGEST_PING_SECONDS
        )
    except (KeyError, TypeError, ValueError):
        raise Rejected("Feishu offered no address for the long connection.") from None
    async with connect(
        offer["URL"],
        proxy=proxy_for(offer["URL"]),
        ping_interval=None,
        close_timeout=1,
        max_size=MOST_FRAME_BYTES,
    ) as socket:
        line = _Connection(socket, handle)
        await until_first_ends(line.read(), line.answer(), line.ping(service, interval, listener))


class _Connection:
    """One open socket.

    Reading never waits on a handler, so a slow commit does not look like a dead line.
    """

    def __init__(self, socket: ClientConnection, handle: Handler) -> None:
        self._socket = socket
        self._handle = handle
        self._heard = asyncio.Event()
        self._announced = asyncio.Event()
        self._events: asyncio.Queue[Frame] = asyncio.Queue(1000)
        self._parts: dict[str, tuple[float, dict[int, bytes]]] = {}

    async def read(self) -> NoReturn:
        async for data in self._socket:
            self._heard.set()
            try:
                frame = Frame.decode(data if isinstance(data, bytes) else data.encode())
                if frame.method == DATA and (whole := self._join(frame)):
                    await self._events.put(whole)
            except ValueError as error:
                log.warning("Feishu sent a frame that cannot be read", why=str(error))
        raise Unanswered("Feishu closed the connection.")

    async def ping(self, service: int, interval: float, listener: Listener) -> NoReturn:
        ping = Frame(service, CONTROL, {"type": "ping"}).encode()
        interval = min(max(interval, 1), LONGEST_PING_SECONDS)

        async def exchange(seconds: float) -> None:
            self._heard.clear()
            async with asyncio.timeout(seconds):
                await self._socket.send(ping)
                await self._heard.wait()

        await exchange(LONGEST_PONG_SECONDS)
        await listener.connected()
        self._announced.set()
        while True:
            await asyncio.sleep(interval)
            await exchange(min(interval, LONGEST_PONG_SECONDS))

    async def answer(self) -> NoReturn:
        await self._announced.wait()  # The listener has to know that a gap lies before these.
        while True:
            frame, began = await self._events.get(), time.monotonic()
            payload = json.dumps(await self._outcome(frame)).encode()
            headers = frame.headers | {"biz_rt": str(int(1000 * (time.monotonic() - began)))}
            await self._socket.send(replace(frame, headers=headers, payload=payload).encode())

    async def _outcome(self, frame: Frame) -> Body:
        try:
            answer = await self._handle(frame.payload)
        except Exception:  # Feishu sends it again.
            log.exception("could not take in an event from Feishu")
            return {"code": 500}
        if answer is None:
            return {"code": 200}
        return {"code": 200, "data": base64.b64encode(json.dumps(answer).encode()).decode()}

    def _join(self, frame: Frame) -> Frame | None:
        """Collect the parts of a large event, which come in any order. None until it is whole."""
        if (count := int(frame.headers.get("sum", 1))) <= 1:
            return frame
        now, key = time.monotonic(), frame.headers.get("message_id", "")
        self._parts = {k: kept for k, kept in self._parts.items() if kept[0] > now}
        _, parts = self._parts.setdefault(key, (now + PART_SECONDS, {}))
        parts[int(frame.headers.get("seq", 0))] = frame.payload
        if len(parts) < count:
            return None
        del self._parts[key]
        return replace(frame, payload=b"".join(parts[seq] for seq in sorted(parts)))
