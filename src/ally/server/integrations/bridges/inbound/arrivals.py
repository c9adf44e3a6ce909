"""Storing the messages that arrive from a service before they are acknowledged, once each."""

from datetime import datetime

from sqlalchemy import Update, select

from ally.server.core.settings import DAY, MINUTE
from ally.server.core.transaction import Transaction
from ally.server.integrations.bridges.accounts import accounts_where, is_linked
from ally.server.integrations.bridges.chats import chats_where, leave_group
from ally.server.integrations.bridges.lease import Lease, alert_bridge
from ally.server.integrations.bridges.service import (
    Arrival,
    BridgeError,
    Departure,
    Rejected,
    Service,
)
from ally.server.integrations.bridges.tables import BridgeRecord, arrivals, chats, message_links

# Longer than any service goes on resending, and than a gap is filled for.
KEPT_SECONDS = 7 * DAY
LONGEST_GAP_SECONDS = 3 * DAY
# A socket is known to be dead only some time after it died, and clocks differ.
OVERLAP_SECONDS = 5 * MINUTE
MOST_TOPICS = 20


def store_arrivals(tx: Transaction, bridge: BridgeRecord, arrived: list[Arrival]) -> None:
    for arrival in arrived:
        if _is_news(tx, bridge, arrival):
            alert_bridge(tx)


def take_departure(tx: Transaction, bridge: BridgeRecord, departure: Departure) -> None:
    """End the bindings of a group that the bot has left.

    A repeat is ignored, since by then the bot may be back and bound anew.
    """
    if _is_news(tx, bridge, departure):
        leave_group(tx, bridge, departure.chat_id)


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


async def fetch_missed(lease: Lease, service: Service) -> list[str]:
    """Fetch and store what was said in known chats while the bridge was not listening.

    Returns the reasons why any chat may not be read. An error that may pass is raised only once
    every chat has had its turn.
    """
    refusals, passing = [], None
    for chat_id, topic_ids, since, private in await lease.read(_gaps):
        try:
            missed = await service.fetch_since(chat_id, topic_ids, since, private=private)
        except Rejected as rejected:
            refusals.append(str(rejected))
        except BridgeError as error:
            passing = error
        else:
            await lease.write(store_arrivals, [each for each in missed if each.sent_at >= since])
    if passing:
        raise passing
    return refusals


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


def _gaps(tx: Transaction, bridge: BridgeRecord) -> list[tuple[str, list[str], datetime, bool]]:
    away = (tx.now - bridge.caught_up_at).total_seconds()
    since = tx.later(-min(away + OVERLAP_SECONDS, LONGEST_GAP_SECONDS))
    known = [
        *(
            (a.remote_chat_id or "", a.created_at, True)
            for a in accounts_where(tx, bridge, is_linked())
        ),
        *(
            (c.remote_chat_id, c.created_at, False)
            for c in chats_where(tx, bridge, ~chats.c.private)
        ),
    ]
    return [
        (chat_id, _recent_topics(tx, bridge, chat_id), max(since, joined_at), private)
        for chat_id, joined_at, private in known
    ]


def _recent_topics(tx: Transaction, bridge: BridgeRecord, remote_chat_id: str) -> list[str]:
    here = select(chats.c.id).filter_by(bridge_id=bridge.id, remote_chat_id=remote_chat_id)
    recent = select(message_links.c.topic_id).where(
        message_links.c.chat_id.in_(here),
        message_links.c.topic_id.is_not(None),
        message_links.c.created_at > tx.later(-KEPT_SECONDS),
    )
    newest_first = tx.scalars(recent.order_by(message_links.c.created_at.desc()))
    return list(dict.fromkeys(newest_first))[:MOST_TOPICS]


def _row(bridge: BridgeRecord, arrival: Arrival) -> Update:
    return arrivals.update().filter_by(bridge_id=bridge.id, remote_id=arrival.id)
