"""The worker that runs a bridge, for as long as its replica holds the lease."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import NoReturn

import structlog

from ally.concurrency import cancel_all, until_first_ends
from ally.server.core.hints import LogGrew
from ally.server.core.limits import RateLimits
from ally.server.core.transaction import Transaction
from ally.server.integrations.bridges.connection import Connection
from ally.server.integrations.bridges.faults import LOOKING_UP, SENDING, is_held_back
from ally.server.integrations.bridges.inbound import arrivals
from ally.server.integrations.bridges.inbound.catching_up import Gaps
from ally.server.integrations.bridges.inbound.clicks import Clicks
from ally.server.integrations.bridges.inbound.intake import Intake
from ally.server.integrations.bridges.lease import BridgeHasWork, Lease, LeaseLost, renew
from ally.server.integrations.bridges.outbound.mirror import follow_log
from ally.server.integrations.bridges.outbound.sender import send_all
from ally.server.integrations.bridges.outbox import chats_with_outgoing
from ally.server.integrations.bridges.service import BridgeError, Service
from ally.server.integrations.bridges.tables import BridgeRecord

log = structlog.get_logger(__name__)


class BridgeWorker:
    def __init__(self, lease: Lease, service: Service) -> None:
        self._lease = lease
        self._service = service
        limits = RateLimits(lease.database.settings, lease.database.clock)
        gaps = Gaps(lease, service)
        self._intake = Intake(lease, service, limits, gaps)
        self._clicks = Clicks(lease, limits)
        self._connection = Connection(lease, service, self._clicks, gaps)
        self._lanes: dict[tuple[str, str], asyncio.Task[None]] = {}
        self._due = asyncio.Event()

    async def run(self) -> NoReturn:
        """Run the bridge until an exception, such as `LeaseLost`, ends it."""
        try:
            await until_first_ends(self._keep_lease(), self._work(), self._connection.keep())
        finally:
            await cancel_all(*self._lanes.values(), *self._clicks.under_way.values())

    async def _keep_lease(self) -> NoReturn:
        """Keep renewing the lease.

        A holder that cannot renew stops before another replica may begin.
        """
        tick, seconds = self._lease.tick_seconds, self._lease.database.settings.bridge_lease_seconds
        while True:
            await asyncio.sleep(tick)
            async with asyncio.timeout(seconds - tick):
                await self._lease.write(_keep, self._connection.misses_nothing)

    async def _work(self) -> NoReturn:
        """Look for work whenever a hint comes, and at each tick in case one was lost."""
        hints, workspace_id = self._lease.database.hints, self._lease.workspace_id
        with (
            hints.expecting(LogGrew(workspace_id)) as grew,
            hints.expecting(BridgeHasWork(workspace_id)) as notified,
        ):
            reasons = (grew, notified, self._due)
            while True:
                for reason in reasons:
                    reason.clear()
                await self._look()
                with suppress(TimeoutError):
                    async with asyncio.timeout(self._lease.tick_seconds):
                        await until_first_ends(*(reason.wait() for reason in reasons))

    async def _look(self) -> None:
        behind, arrived, to_send = await self._lease.read(_pending_work)
        for chat_id in arrived:
            self._open_lane(("in", chat_id), partial(self._intake.apply_all, chat_id))
        for chat_id in to_send:
            self._open_lane(
                ("out", chat_id), partial(send_all, self._lease, self._service, chat_id)
            )
        if behind and await self._lease.write(follow_log):
            self._due.set()

    def _open_lane(self, key: tuple[str, str], work: Callable[[], Awaitable[None]]) -> None:
        """Start the task for one chat and direction, unless it is running.

        A task for each keeps its order, and holds up no other chat.
        """

        async def lane() -> None:
            try:
                await work()
            except Exception as error:
                if isinstance(error, BridgeError):
                    log.warning("a chat's messages wait for its service", why=str(error))
                elif not isinstance(error, LeaseLost):
                    log.exception("a chat's bridge failed, and will be tried again")
                await asyncio.sleep(self._lease.tick_seconds)
            del self._lanes[key]
            self._due.set()

        if key not in self._lanes:
            self._lanes[key] = asyncio.create_task(lane())


def _keep(tx: Transaction, bridge: BridgeRecord, caught_up: bool) -> None:
    renew(tx, bridge, caught_up_at=tx.now if caught_up else bridge.caught_up_at)
    arrivals.forget_old(tx, bridge)


def _pending_work(tx: Transaction, bridge: BridgeRecord) -> tuple[bool, list[str], list[str]]:
    waits = is_held_back(tx, bridge, LOOKING_UP)
    arrived = [] if waits else arrivals.chats_with_arrivals(tx, bridge)
    to_send = [] if is_held_back(tx, bridge, SENDING) else chats_with_outgoing(tx, bridge)
    return bridge.position < tx.position, arrived, to_send
