"""The events socket: what a client missed, then what happens, with no gap and no repeat."""

import asyncio
from contextlib import suppress
from typing import NoReturn

from fastapi import WebSocket, WebSocketDisconnect
from starlette.websockets import WebSocketState

from ally.concurrency import until_first_ends
from ally.protocol.base import Ordinal
from ally.protocol.events import CLOSED_RELOAD, CLOSED_SIGNED_OUT, LogPosition, LogSignal
from ally.server.chat.live.addressing import read_addressed
from ally.server.chat.live.hub import Hub, Subscription
from ally.server.core.clock import Clock
from ally.server.core.errors import STORE_AWAY, Unauthenticated
from ally.server.core.events.log import replays_from
from ally.server.core.http.routers import api_router
from ally.server.core.http.sockets import accept, close, send
from ally.server.people.callers import READING, Caller, calling_person
from ally.server.people.tokens import check_not_expired

QUIET_SECONDS = 20

router = api_router()


@router.websocket("/events")
async def follow_events(
    socket: WebSocket, after: Ordinal | None = None, signals: bool = False
) -> None:
    with suppress(WebSocketDisconnect, *STORE_AWAY):  # The client connects again.
        try:
            code = await _follow(socket, await calling_person(socket, READING), after, signals)
        except Unauthenticated:
            code = CLOSED_SIGNED_OUT
            if socket.application_state is WebSocketState.CONNECTING:
                await accept(socket)  # A browser can read a close code, but not a refusal.
        await close(socket, code)


async def _follow(socket: WebSocket, caller: Caller, after: int | None, signals: bool) -> int:
    actor, newest, oldest = await caller.read(lambda tx, by: (by, tx.position, replays_from(tx)))
    await accept(socket)
    after = newest if after is None else after
    if not oldest <= after <= newest:
        reload = LogSignal(type="reload", data=LogPosition(position=newest))
        await send(socket, reload.model_dump_json())
        return CLOSED_RELOAD
    hub: Hub = socket.app.state.hub
    with hub.subscribe(caller.secret.workspace_id, newest, actor, signals=signals) as subscription:
        stream = _Stream(socket, subscription, after)
        return await until_first_ends(subscription.close_code, stream.run(caller), _hang_up(socket))


async def _hang_up(socket: WebSocket) -> NoReturn:
    """Wait until the client disconnects.

    Clients send nothing here, but only listening shows that one has gone.
    """
    while (await socket.receive())["type"] != "websocket.disconnect":
        pass
    raise WebSocketDisconnect


class _Stream:
    def __init__(self, socket: WebSocket, subscription: Subscription, position: int) -> None:
        self._socket = socket
        self._subscription = subscription
        self._position = position

    async def run(self, caller: Caller) -> NoReturn:
        """Send what the client missed, and then each new frame.

        The subscription began before the replay, so the two overlap and cannot leave a gap.
        """
        await self._replay(caller)
        await self._say_caught_up()
        while True:
            await self._send_backlog(caller.backend.database.clock)
            try:
                async with asyncio.timeout(QUIET_SECONDS):
                    await self._subscription.notified.wait()
            except TimeoutError:
                await self._say_caught_up()

    async def _replay(self, caller: Caller) -> None:
        while page := await caller.read(lambda tx, _: read_addressed(tx, self._position)):
            for item in page:
                self._position = item.position or self._position
                if item.is_for(self._subscription.actor):
                    await send(self._socket, item.frame)

    async def _send_backlog(self, clock: Clock) -> None:
        self._subscription.notified.clear()
        while True:
            check_not_expired(self._subscription.actor, clock())
            if not self._subscription.backlog:
                return
            item = self._subscription.backlog.popleft()
            if item.position is None or item.position > self._position:
                self._position = item.position or self._position
                await send(self._socket, item.frame)

    async def _say_caught_up(self) -> None:
        if self._subscription.signals:
            signal = LogSignal(type="caught_up", data=LogPosition(position=self._position))
            await send(self._socket, signal.model_dump_json())
