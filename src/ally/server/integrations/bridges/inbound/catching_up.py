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
from ally.server.integrations.bridges.faults import (
    CATCHING_UP,
    clear_faults,
    is_held_back,
    note_fault,
)
from ally.server.integrations.bridges.inbound.arrivals import (
    KEPT_SECONDS,
    first_pending,
    store_fetched,
)
from ally.server.integrations.bridges.lease import Lease, renew
from ally.server.integrations.bridges.service import (
    Arrival,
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
# How long a gap that cannot be fetched holds up its chat's newer messages.
HOLD_SECONDS = MINUTE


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


class Gaps:
    """Fills the gaps, and keeps what is heard after one from overtaking what was said in it."""

    def __init__(self, lease: Lease, service: Service) -> None:
        self._lease = lease
        self._service = service
        self.note_gap()

    def note_gap(self) -> None:
        """Note that any chat may lack messages from before now."""
        self._filled: set[str] = set()
        self._noted_at = self._lease.database.clock()

    async def fill_all(self) -> Outcome:
        """Fetch and store what each chat may have missed. An error in one holds up no other."""
        lease, filled = self._lease, self._filled
        began, outcome = lease.database.clock(), Outcome()
        for gap in await lease.read(_gaps):
            try:
                outcome.missed += await _fill(lease, self._service, gap)
                filled.add(gap.chat_id)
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

    async def next_arrival(self, chat_id: str) -> Arrival | None:
        """Find a chat's oldest pending message, once no older one is left to fetch."""
        while True:
            if chat_id not in (filled := self._filled):
                await self._fill_out_of_turn(chat_id)
                filled.add(chat_id)
            arrival = await self._lease.read(first_pending, chat_id)
            if filled is self._filled:  # Otherwise it may have come after a newer gap.
                return arrival

    async def _fill_out_of_turn(self, chat_id: str) -> None:
        """Fill one chat's gap. Raises while a failure may pass, and is worth waiting for."""
        try:
            if not await self._lease.read(is_held_back, CATCHING_UP):
                for gap in await self._lease.read(_gaps, only=chat_id):
                    await _fill(self._lease, self._service, gap)
        except (Rejected, Suspended):
            pass  # `fill_all` meets it too, and acts on it.
        except Exception:
            if (self._lease.database.clock() - self._noted_at).total_seconds() < HOLD_SECONDS:
                raise
            log.warning("a chat goes on without the messages that it missed", exc_info=True)


async def _fill(lease: Lease, service: Service, gap: _Gap) -> int:
    if gap.must_be_unshared and await service.is_shared(gap.chat_id):
        await lease.write(end_unless_bound_as_shared, gap.chat_id)
        return 0
    said = await service.fetch_since(gap.chat_id, gap.topic_ids, gap.since, private=gap.private)
    return await lease.write(store_fetched, [each for each in said if each.sent_at >= gap.since])


def _record(
    tx: Transaction, bridge: BridgeRecord, began: datetime, failure: BridgeError | None
) -> None:
    if failure:
        note_fault(tx, bridge, CATCHING_UP, failure)
    else:
        renew(tx, bridge, caught_up_at=began)
        clear_faults(tx, bridge, CATCHING_UP)


def _gaps(tx: Transaction, bridge: BridgeRecord, only: str | None = None) -> list[_Gap]:
    away = (tx.now - bridge.caught_up_at).total_seconds()
    since = tx.later(-min(away + OVERLAP_SECONDS, LONGEST_GAP_SECONDS))

    def gap(chat_id: str, joined_at: datetime, group: ChatRecord | None) -> _Gap:
        topic_ids, unshared = _recent_topics(tx, bridge, chat_id), bool(group and not group.shared)
        return _Gap(chat_id, topic_ids, max(since, joined_at), group is None, unshared)

    groups = chats_where(tx, bridge, ~chats.c.private)
    linked = accounts_where(tx, bridge, is_linked())
    known = [
        *((group.remote_chat_id, group.created_at, group) for group in groups),
        *((account.remote_chat_id or "", account.created_at, None) for account in linked),
    ]
    return [gap(*chat) for chat in known if only in (None, chat[0])]


def _recent_topics(tx: Transaction, bridge: BridgeRecord, remote_chat_id: str) -> list[str]:
    here = select(chats.c.id).filter_by(bridge_id=bridge.id, remote_chat_id=remote_chat_id)
    recent = select(message_links.c.topic_id).where(
        message_links.c.chat_id.in_(here),
        message_links.c.topic_id.is_not(None),
        message_links.c.created_at > tx.later(-KEPT_SECONDS),
    )
    newest_first = tx.scalars(recent.order_by(message_links.c.created_at.desc()))
    return list(dict.fromkeys(newest_first))[:MOST_TOPICS]
