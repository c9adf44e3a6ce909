"""One Socket Mode connection, whose envelopes are taken in order and acknowledged once safe."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from typing import NoReturn

import structlog
from slack_sdk.socket_mode.aiohttp import SocketModeClient
from slack_sdk.socket_mode.response import SocketModeResponse

from ally.concurrency import until_first_ends
from ally.server.integrations.bridges.service import (
    BridgeError,
    Listener,
    Rejected,
    Suspended,
    Unanswered,
)
from ally.server.integrations.bridges.slack.api import SILENT, Api, Body, open_session

log = structlog.get_logger(__name__)
Handler = Callable[[Body], Awaitable[None]]
OPEN_SECONDS = 15
PING_SECONDS = 10.0  # A socket that does not answer within half of this is given up.
WATCH_SECONDS = 0.2


class _Socket(SocketModeClient):
    """The SDK's client, less its reconnecting and its listeners, which would run in any order."""

    def __init__(self, api: Api) -> None:
        super().__init__(
            api.app_token, SILENT, api.web, auto_reconnect_enabled=False, ping_interval=PING_SECONDS
        )
        self.envelopes: asyncio.Queue[str] = asyncio.Queue(1000)

    async def enqueue_message(self, message: str) -> None:
        await self.envelopes.put(message)

    async def open(self, url: str) -> None:
        await self.aiohttp_client_session.close()
        self.aiohttp_client_session, self.proxy = open_session(url)
        self.wss_uri = url
        await self.connect()  # type: ignore[no-untyped-call]


async def hold_connection(api: Api, listener: Listener, handle: Handler) -> None:
    try:
        url = await api.socket_url()
    except Rejected as rejected:
        raise Suspended(f"{rejected} Check that the app has Socket Mode on.") from None
    socket = _Socket(api)
    try:
        async with asyncio.timeout(OPEN_SECONDS):  # Left alone, the SDK would try for ever.
            await socket.open(url)
            await _greet(await socket.envelopes.get(), listener)
        await until_first_ends(_answer(socket, handle), _watch(socket))
    except OSError as error:
        raise Unanswered(f"Slack's socket did not answer ({type(error).__name__}).") from None
    finally:
        await _close(socket)


async def _greet(text: str, listener: Listener) -> None:
    hello = _parse(text)
    if hello.get("type") != "hello":
        _check_not_disabled(hello)
        raise Unanswered("Slack's socket began with no greeting.")
    if hello.get("num_connections", 1) > 1:
        log.warning("the Slack app has other connections, which take their share of its events")
    await listener.connected()


async def _answer(socket: _Socket, handle: Handler) -> None:
    while (envelope := _parse(await socket.envelopes.get())).get("type") != "disconnect":
        try:
            await handle(envelope)
        except BridgeError:
            raise
        except Exception:  # Slack sends it again.
            log.exception("could not take in an event from Slack")
            continue
        if envelope_id := envelope.get("envelope_id"):
            await socket.send_socket_mode_response(SocketModeResponse(envelope_id))
    _check_not_disabled(envelope)


async def _watch(socket: _Socket) -> NoReturn:
    """Wait for the socket to close, of which the SDK does not always tell."""
    while await socket.is_connected() or not socket.envelopes.empty():  # noqa: ASYNC110
        await asyncio.sleep(WATCH_SECONDS)
    raise Unanswered("The connection to Slack was lost.")


async def _close(socket: _Socket) -> None:
    """Close a socket without waiting long for a peer that may be gone."""
    closing = asyncio.create_task(socket.close())  # type: ignore[no-untyped-call]
    await asyncio.wait([closing], timeout=1)
    await socket.aiohttp_client_session.close()
    await closing


def _check_not_disabled(envelope: Body) -> None:
    if envelope.get("reason") == "link_disabled":
        raise Suspended("The Slack app has Socket Mode off. Turn it on in the app's settings.")


def _parse(text: str) -> Body:
    try:
        envelope = json.loads(text)
    except ValueError:
        log.warning("Slack sent an envelope that cannot be read")
        return {}
    return envelope if isinstance(envelope, dict) else {}
