"""Fetching what was said in known chats while the bridge was not hearing it."""

from dataclasses import dataclass
from datetime import datetime

import structlog
from sqlalchemy import select

from ally.server.core.settings import DAY, MINUTE
from ally.server.core.transaction import Transaction
from ally.server.integrations.bridges.accounts import accounts_where, is_linked
from ally.server.integrations.bridges.chats import chats_where, end_as_shared
from ally.server.integrations.bridges.inbound.arrivals import KEPT_SECONDS, store_arrivals
from ally.server.integrations.bridges.lease import Lease, renew
from ally.server.integrations.bridges.service import (
    BridgeError,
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


async def catch_up(lease: Lease, service: Service) -> int:
    """Fetch and store what each chat may have missed, and return how many messages that was.

    An error in one chat is raised only once every chat has had its turn.
    """
    began, missed, failure = lease.database.clock(), 0, None
    for gap in await lease.read(_gaps):
        try:
            missed += await _fill(lease, service, gap)
        except Suspended:
            raise
        except BridgeError as error:
            if isinstance(error, NotPermitted) or not isinstance(error, Rejected):
                failure = error
            else:
                log.warning("a bridge may not fetch the messages that it missed", why=str(error))
    if failure:
        raise failure
    await lease.write(renew, caught_up_at=began)
    return missed


async def _fill(lease: Lease, service: Service, gap: _Gap) -> int:
    if gap.must_be_unshared and (await service.describe_group(gap.chat_id)).shared:
        await lease.write(_end_unless_known, gap.chat_id)
        return 0
    said = await service.fetch_since(gap.chat_id, gap.topic_ids, gap.since, private=gap.private)
    return await lease.write(store_arrivals, [each for each in said if each.sent_at >= gap.since])


def _end_unless_known(tx: Transaction, bridge: BridgeRecord, remote_chat_id: str) -> None:
    if chats_where(tx, bridge, chats.c.remote_chat_id == remote_chat_id, ~chats.c.shared):
        end_as_shared(tx, bridge, remote_chat_id)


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
