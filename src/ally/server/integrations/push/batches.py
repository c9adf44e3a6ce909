"""Batches of inbox entries to push. A replica claims one, sends it, and notes how far it got."""

from dataclasses import dataclass, field
from datetime import datetime

from sqlalchemy import Connection, and_, bindparam, exists, select

from ally.protocol.inbox import InboxItem
from ally.protocol.push import Pushed
from ally.server.chat.inbox.queries import select_own
from ally.server.chat.inbox.tables import InboxRecord, inbox_entries
from ally.server.core.settings import DAY, MINUTE
from ally.server.core.transaction import Transaction
from ally.server.integrations.push.keys import vapid_secret
from ally.server.integrations.push.tables import SubscriptionRecord, push_subscriptions
from ally.server.people.actors import Actor
from ally.server.people.queries import access_member, actor_for_person
from ally.server.tasks.today.inbox import show_items

MOST_AT_ONCE = 5  # Of a larger backlog, the newest. The inbox has the rest.
CLAIM_SECONDS = 2 * MINUTE
FRESH_SECONDS = DAY
TEXT_LENGTH = 300

_DUE = and_(
    push_subscriptions.c.not_before <= bindparam("now"),
    exists().where(
        inbox_entries.c.person_id == push_subscriptions.c.person_id,
        ~inbox_entries.c.done,
        inbox_entries.c.position > push_subscriptions.c.position,
    ),
)
_WORKSPACES = select(push_subscriptions.c.workspace_id).where(_DUE).distinct()


@dataclass(frozen=True)
class Batch:
    subscription: SubscriptionRecord
    entries: dict[int, Pushed]  # By position, oldest first.
    through: int
    secret: bytes = field(repr=False)


def workspaces_with_news(connection: Connection, now: datetime) -> list[str]:
    return list(connection.scalars(_WORKSPACES, {"now": now}))


def claim_batches(tx: Transaction) -> list[Batch]:
    """Claim a batch for each browser that has news.

    A claim that is never finished runs out, and its entries are sent again.
    """
    due = select(push_subscriptions).filter_by(workspace_id=tx.workspace_id).where(_DUE)
    claimed = [
        tx.change(push_subscriptions, each, not_before=tx.later(CLAIM_SECONDS))
        for each in tx.all(SubscriptionRecord, due, now=tx.now)
    ]
    return [Batch(each, _news(tx, each), tx.position, vapid_secret(tx)) for each in claimed]


def finish_batch(tx: Transaction, batch: Batch, through: int) -> None:
    """Record how far a batch got.

    One that stopped short keeps its claim, which is the pause before the next try.
    """
    claim = batch.subscription
    not_before = tx.now if through == batch.through else claim.not_before
    held = push_subscriptions.update().filter_by(id=claim.id, not_before=claim.not_before)
    tx.execute(held.values(position=through, not_before=not_before))


def drop_subscription(tx: Transaction, batch: Batch) -> None:
    tx.execute(push_subscriptions.delete().filter_by(id=batch.subscription.id))


def _news(tx: Transaction, subscription: SubscriptionRecord) -> dict[int, Pushed]:
    reader = actor_for_person(tx, subscription.person_id)
    waiting = select_own(tx, reader).where(
        ~inbox_entries.c.done,
        inbox_entries.c.position > subscription.position,
        inbox_entries.c.created_at > tx.later(-FRESH_SECONDS),
    )
    newest = waiting.order_by(inbox_entries.c.position.desc()).limit(MOST_AT_ONCE)
    entries = tx.all(InboxRecord, newest)[::-1]
    items = zip(entries, show_items(tx, reader, entries), strict=True)
    return {entry.position: _show(tx, reader, item) for entry, item in items}


def _show(tx: Transaction, reader: Actor, item: InboxItem) -> Pushed:
    message, task = item.message, item.task
    return Pushed(
        entry_id=item.id,
        kind=item.kind,
        message_id=item.message_id,
        handle=access_member(tx, item.from_id).handle,
        outsider=message.outsider if message else None,
        text=message.text[:TEXT_LENGTH] if message else "",
        task=f"#{task.number} {task.title}" if task else "",
        language=reader.language,
    )
