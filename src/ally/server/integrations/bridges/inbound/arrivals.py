"""Storing the messages that arrive from a service before they are acknowledged, once each."""

from collections import Counter
from datetime import timedelta

from sqlalchemy import Update, select

from ally.server.core.settings import DAY
from ally.server.core.transaction import Transaction
from ally.server.integrations.bridges.chats import end_as_shared, leave_group
from ally.server.integrations.bridges.lease import alert_bridge
from ally.server.integrations.bridges.service import (
    Arrival,
    Departure,
)
from ally.server.integrations.bridges.tables import BridgeRecord, arrivals

# Longer than any service goes on resending, and than a gap is filled for.
KEPT_SECONDS = 7 * DAY


def store_arrival(tx: Transaction, bridge: BridgeRecord, arrival: Arrival) -> None:
    if _is_news(tx, bridge, arrival):
        alert_bridge(tx)


def store_fetched(tx: Transaction, bridge: BridgeRecord, arrived: list[Arrival]) -> int:
    """Store what `fetch_since` has found, and return how many of its messages are new.

    Those that share their time are marked as received in the order that they were said in.
    """
    if new := sum(_is_news(tx, bridge, arrival) for arrival in arrived):
        alert_bridge(tx)
    times = Counter(arrival.sent_at for arrival in arrived)
    for age, arrival in enumerate(arrived, 1):
        if times[arrival.sent_at] > 1:
            pending = _row(bridge, arrival).filter_by(pending=True)
            tx.execute(pending.values(received_at=tx.now - timedelta(microseconds=age)))
    return new


def take_departure(tx: Transaction, bridge: BridgeRecord, departure: Departure) -> None:
    """End the binding of a group that the bot has left, or that has been opened to others.

    A repeat is ignored, since by then it may be bound anew.
    """
    if _is_news(tx, bridge, departure):
        (end_as_shared if departure.shared else leave_group)(tx, bridge, departure.chat_id)


def chats_with_arrivals(tx: Transaction, bridge: BridgeRecord) -> list[str]:
    pending = select(arrivals.c.remote_chat_id).filter_by(bridge_id=bridge.id, pending=True)
    return tx.scalars(pending.distinct())


def first_pending(tx: Transaction, bridge: BridgeRecord, remote_chat_id: str) -> Arrival | None:
    own = {"bridge_id": bridge.id, "remote_chat_id": remote_chat_id, "pending": True}
    oldest = (arrivals.c.sent_at, arrivals.c.received_at)
    first: Arrival | None = tx.scalar(
        select(arrivals.c.arrival).filter_by(**own).order_by(*oldest).limit(1)
    )
    return first


def begin(tx: Transaction, bridge: BridgeRecord, arrival: Arrival) -> bool:
    """Mark an arrival as begun. False if it was begun before."""
    return bool(tx.execute(_row(bridge, arrival).filter_by(begun=False).values(begun=True)))


def settle(tx: Transaction, bridge: BridgeRecord, arrival: Arrival) -> bool:
    """Mark an arrival as applied. False if it was applied before."""
    pending = _row(bridge, arrival).filter_by(pending=True)
    return bool(tx.execute(pending.values(pending=False, arrival=None)))


def forget_old(tx: Transaction, bridge: BridgeRecord) -> None:
    settled = arrivals.delete().filter_by(bridge_id=bridge.id, pending=False)
    tx.execute(settled.where(arrivals.c.received_at < tx.later(-KEPT_SECONDS)))


def _is_news(tx: Transaction, bridge: BridgeRecord, event: Arrival | Departure) -> bool:
    """Store an event unless it has been seen before, and say whether it was new."""
    key = {"bridge_id": bridge.id, "remote_id": event.id}
    if tx.exists(select(arrivals).filter_by(**key)):
        return False
    row = {"remote_chat_id": event.chat_id, "received_at": tx.now, "begun": False}
    if isinstance(event, Arrival):
        row |= {"sent_at": event.sent_at, "arrival": event, "pending": True}
    else:
        row |= {"sent_at": tx.now, "pending": False}
    tx.insert(arrivals, key | row)
    return True


def _row(bridge: BridgeRecord, arrival: Arrival) -> Update:
    return arrivals.update().filter_by(bridge_id=bridge.id, remote_id=arrival.id)
