"""Keeping a bridge connected, and fetching what its connection did not deliver."""

import asyncio
import time
from typing import NoReturn

import structlog

from ally.concurrency import until_first_ends
from ally.server.core.transaction import Transaction
from ally.server.integrations.bridges import faults
from ally.server.integrations.bridges.inbound.arrivals import store_arrival, take_departure
from ally.server.integrations.bridges.inbound.catching_up import Gaps, Outcome
from ally.server.integrations.bridges.inbound.clicks import Clicks
from ally.server.integrations.bridges.lease import Lease, LeaseLost, renew
from ally.server.integrations.bridges.service import (
    Arrival,
    BridgeError,
    Deferred,
    Listener,
    Service,
    Unanswered,
)
from ally.server.integrations.bridges.tables import BridgeRecord

log = structlog.get_logger(__name__)
FIRST_PAUSE, LONGEST_PAUSE = 0.25, 30


class Connection:
    def __init__(self, lease: Lease, service: Service, clicks: Clicks, gaps: Gaps) -> None:
        self._lease = lease
        self._service = service
        self._gaps = gaps
        self._listener = Listener(
            connected=self._connected,
            arrived=self._arrived,
            clicked=clicks.answer,
            left=lambda departure: lease.write(take_departure, departure),
        )
        self._open = asyncio.Event()
        self.misses_nothing = False  # Whether all that is said now is sure to be delivered.

    async def keep(self) -> NoReturn:
        """Connect, and reconnect for ever.

        No refusal is final, since its cause can be mended in the service's console at any time.
        """
        pause = FIRST_PAUSE
        while True:
            began, asked = time.monotonic(), 0.0
            try:
                await self._hold()
            except BridgeError as error:
                asked = error.seconds if isinstance(error, Deferred) else 0
                log.warning("a bridge is not connected", problem=str(error))
                await self._lease.write(note_lost, error)
            lasted = time.monotonic() - began > LONGEST_PAUSE
            pause = FIRST_PAUSE if lasted else min(2 * pause, LONGEST_PAUSE)
            await asyncio.sleep(max(pause, asked))

    async def _hold(self) -> None:
        try:
            await until_first_ends(self._service.connect(self._listener), self._fill_gaps())
        finally:
            self._open.clear()
            self.misses_nothing = False

    async def _connected(self) -> None:
        self._gaps.note_gap()
        await self._lease.write(_note_open)
        self._open.set()

    async def _arrived(self, arrival: Arrival) -> None:
        try:
            await self._lease.write(store_arrival, arrival)
        except Exception:  # The service sends it again, but not before the ones that follow it.
            self._gaps.note_gap()
            raise

    async def _fill_gaps(self) -> None:
        """Fetch what was said before this connection opened, and then watch it for silence."""
        await self._open.wait()
        outcome, pause = await self._catch_up(), FIRST_PAUSE
        while outcome.failure or self._service.goes_silent:
            pause = min(2 * pause, 2 * LONGEST_PAUSE) if outcome.failure else FIRST_PAUSE
            poll_seconds = self._lease.database.settings.bridge_poll_seconds
            await asyncio.sleep(pause if outcome.failure else poll_seconds)
            outcome = await self._catch_up()
            if outcome.missed and self._service.goes_silent:
                raise Unanswered("The connection missed messages, so it is being replaced.")
        self.misses_nothing = True
        await asyncio.Future()

    async def _catch_up(self) -> Outcome:
        try:
            if await self._lease.read(faults.is_held_back, faults.CATCHING_UP):
                return Outcome(failure=Deferred("It was refused too lately."))
            return await self._gaps.fill_all()
        except Exception as error:
            if not isinstance(error, LeaseLost):
                log.exception("could not fetch missed messages yet")
            return Outcome(failure=Deferred("Ally itself failed."))


def _note_open(tx: Transaction, bridge: BridgeRecord) -> None:
    renew(tx, bridge, connected=True, problem=None)
    faults.clear_faults(tx, bridge, faults.CONNECTING)


def note_lost(tx: Transaction, bridge: BridgeRecord, error: BridgeError) -> None:
    renew(tx, bridge, connected=False, problem=str(error))
    faults.note_fault(tx, bridge, faults.CONNECTING, error)
