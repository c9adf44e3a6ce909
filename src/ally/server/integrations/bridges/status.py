"""How a bridge stands, as its settings page and `status` command show it."""

from datetime import datetime

from sqlalchemy import func, select

from ally.protocol.bridges import BridgeHealth
from ally.server.core.transaction import Transaction
from ally.server.integrations.bridges.accounts import accounts_where
from ally.server.integrations.bridges.faults import SENDING, reasons_of
from ally.server.integrations.bridges.lease import is_held
from ally.server.integrations.bridges.tables import BridgeRecord, accounts, outbox_items
from ally.server.people.actors import Actor


def health_of(tx: Transaction, bridge: BridgeRecord) -> BridgeHealth:
    counts = select(func.count(), func.count(outbox_items.c.failure)).select_from(outbox_items)
    [(queued, failed)] = tx.rows(counts.where(outbox_items.c.bridge_id == bridge.id))
    problems = dict.fromkeys(filter(None, [*reasons_of(bridge), bridge.problem]))
    return BridgeHealth(
        connected=bridge.connected and is_held(tx, bridge) and SENDING not in bridge.faults,
        refused=bool(bridge.faults),
        problem=" ".join(problems) or None,
        waiting=queued - failed,
        failed=failed,
    )


def linked_at(tx: Transaction, actor: Actor, bridge: BridgeRecord) -> datetime | None:
    own = accounts_where(tx, bridge, accounts.c.person_id == actor.member_id)
    return own[0].created_at if own else None
