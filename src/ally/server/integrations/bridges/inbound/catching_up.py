"""Fetching what was said in known chats while the bridge was not hearing it."""

from dataclasses import dataclass
from datetime import datetime

import structlog
from sqlalchemy import select

from ally.server.core.settings import DAY, MINUTE
from ally.server.core.transaction import Transaction
from ally.server.integrations.bridges.accounts import accounts_where, is_linked
from ally.server.integrations.bridges.chats import (
    chats_where,
    end_unless_bound_as_shared,
    leave_group,
)
from ally.server.integrations.bridges.faults import CATCHING_UP, clear_faults, note_fault
from ally.server.integrations.bridges.inbound.arrivals import KEPT_SECONDS, store_arrivals
from ally.server.integrations.bridges.lease import Lease, renew
from ally.server.integrations.bridges.service import (
    BridgeError,
    NotInChat,
    NotPermitted,
    Rejected,
    Service,
    Suspended,
)
from ally.server.integrations.bridges.tables import BridgeRecord, ChatRecord, chats, message_links

log = structlog.get_logger(__name__)
LONGEST_GAP_SECONDS = 3 * DAY
# A socket is known to be dead only some time after it died, and clocks differ.
OVERLAP_SECONDS = 5 * MINUTE
MOST_TOPICS = 20


@dataclass(frozen=True)
class _Gap:
    chat_id: str
    topic_ids: list[str]
    since: datetime
    private: bool
    must_be_unshared: bool


@dataclass
class Outcome:
    missed: int = 0  # How many messages were news.
    failure: BridgeError | None = None  # Why some chat is still to be read.


async def catch_up(lease: Lease, service: Service) -> Outcome:
    """Fetch and store what each chat may have missed. An error in one holds up no other."""
    began, outcome = lease.database.clock(), Outcome()
    for gap in await lease.read(_gaps):
        try:
            outcome.missed += await _fill(lease, service, gap)
        except BridgeError as error:
            log.warning("a bridge could not fetch the messages that it missed", why=str(error))
            if isinstance(error, NotInChat) and not gap.private:
                await lease.write(leave_group, gap.chat_id)
            elif isinstance(error, NotPermitted) or not isinstance(error, Rejected):
                outcome.failure = error
            if isinstance(error, Suspended):
                break
    await lease.write(_record, began, outcome.failure)
    return outcome


async def _fill(lease: Lease, service: Service, gap: _Gap) -> int:
    if gap.must_be_unshared and await service.is_shared(gap.chat_id):
        await lease.write(end_unless_bound_as_shared, gap.chat_id)
        return 0
    said = await service.fetch_since(gap.chat_id, gap.topic_ids, gap.since, private=gap.private)
    return await lease.write(store_arrivals, [each for each in said if each.sent_at >= gap.since])


def _record(
    tx: Transaction, bridge: BridgeRecord, began: datetime, failure: BridgeError | None
) -> None:
    if failure:
        note_fault(tx, bridge, CATCHING_UP, failure)
    else:
        renew(tx, bridge, caught_up_at=began)
        clear_faults(tx, bridge, CATCHING_UP)


def _gaps(tx: Transaction, bridge: BridgeRecord) -> list[_Gap]:
    away = (tx.now - bridge.caught_up_at).total_seconds()
    since = tx.later(-min(away + OVERLAP_SECONDS, LONGEST_GAP_SECONDS))

    def gap(chat_id: str, joined_at: datetime, group: ChatRecord | None = None) -> _Gap:
        topic_ids, unshared = _recent_topics(tx, bridge, chat_id), bool(group and not group.shared)
        return _Gap(chat_id, topic_ids, max(since, joined_at), group is None, unshared)

    groups, linked = (
        chats_where(tx, bridge, ~chats.c.private),
        accounts_where(tx, bridge, is_linked()),
    )
    return [
        *(gap(group.remote_chat_id, group.created_at, group) for group in groups),
        *(gap(account.remote_chat_id or "", account.created_at) for account in linked),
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
