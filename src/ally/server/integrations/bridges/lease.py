"""The lease by which one replica at a time runs a bridge."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Concatenate, ParamSpec, TypedDict, TypeVar, Unpack

from sqlalchemy import select

from ally.server.core.database import Database
from ally.server.core.hints import Hint
from ally.server.core.ids import new_id
from ally.server.core.transaction import Transaction
from ally.server.integrations.bridges.tables import BridgeRecord, bridges

P = ParamSpec("P")
T = TypeVar("T")
RENEWALS_PER_LEASE = 5
FREE = {"holder": None, "held_until": None, "connected": False}


@dataclass(frozen=True)
class BridgeHasWork(Hint):
    """Something has arrived, or is to be sent."""


class LeaseLost(Exception):
    pass


@dataclass(frozen=True)
class Lease:
    """One replica's hold on a bridge.

    Its transactions first check that it still holds, so a replica that stalled does no harm.
    """

    database: Database
    workspace_id: str
    bridge_id: str
    holder: str = field(default_factory=lambda: new_id("hld"))

    @property
    def tick_seconds(self) -> float:
        return self.database.settings.bridge_lease_seconds / RENEWALS_PER_LEASE

    async def take(self) -> bool:
        """Take the lease if it is free. A replica that stands by only reads."""
        if not await self.database.read(self.workspace_id, self._free):
            return False

        def claim(tx: Transaction) -> bool:
            if bridge := self._free(tx):
                renew(tx, bridge, holder=self.holder, connected=False)
            return bridge is not None

        return await self.database.write(self.workspace_id, claim)

    async def release(self) -> None:
        own = bridges.update().filter_by(id=self.bridge_id, holder=self.holder).values(FREE)
        await self.database.write(self.workspace_id, lambda tx: tx.execute(own))

    async def read(
        self,
        query: Callable[Concatenate[Transaction, BridgeRecord, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        return await self.database.read(
            self.workspace_id, lambda tx: query(tx, self.held(tx), *args, **kwargs)
        )

    async def write(
        self,
        verb: Callable[Concatenate[Transaction, BridgeRecord, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        return await self.database.write(
            self.workspace_id, lambda tx: verb(tx, self.held(tx), *args, **kwargs)
        )

    def held(self, tx: Transaction) -> BridgeRecord:
        own = select(bridges).filter_by(id=self.bridge_id, holder=self.holder)
        if (bridge := tx.find(BridgeRecord, own)) is None:
            raise LeaseLost
        return bridge

    def _free(self, tx: Transaction) -> BridgeRecord | None:
        bridge = tx.find(BridgeRecord, select(bridges).filter_by(id=self.bridge_id))
        return None if bridge is None or is_held(tx, bridge) else bridge


class BridgeChanges(TypedDict, total=False):
    """What a lease's holder can note as it renews the lease."""

    holder: str
    connected: bool
    problem: str | None
    caught_up_at: datetime


def renew(tx: Transaction, bridge: BridgeRecord, /, **changes: Unpack[BridgeChanges]) -> None:
    tx.change(bridges, bridge, held_until=tx.later(tx.settings.bridge_lease_seconds), **changes)


def alert_bridge(tx: Transaction) -> None:
    tx.hints.append(BridgeHasWork(tx.workspace_id))


def is_held(tx: Transaction, bridge: BridgeRecord) -> bool:
    return bridge.held_until is not None and bridge.held_until > tx.now
