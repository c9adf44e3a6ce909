"""Reading one's inbox. An entry shows only while its conversation can be read."""

from sqlalchemy import Select, func, select

from ally.protocol.inbox import InboxEntry
from ally.server.chat.conversations.access import readable
from ally.server.chat.conversations.tables import conversations
from ally.server.chat.inbox.tables import InboxRecord, inbox_entries
from ally.server.core.errors import NotFound
from ally.server.core.paging import page_size, split_page
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor


def page_of_entries(
    tx: Transaction, actor: Actor, *, done: bool, before: str | None, limit: int | None
) -> tuple[list[InboxRecord], bool]:
    """List the actor's open or done entries, newest first, and say whether there are more."""
    own, size = select_own(tx, actor), page_size(tx, limit)
    query = own.where(inbox_entries.c.done == done).order_by(inbox_entries.c.position.desc())
    if before:
        query = query.where(inbox_entries.c.position < access_entry(tx, actor, before).position)
    return split_page(tx.all(InboxRecord, query.limit(size + 1)), size)


def count_waiting(tx: Transaction, actor: Actor) -> int:
    waiting = select_own(tx, actor).where(~inbox_entries.c.done)
    return int(tx.scalar(waiting.with_only_columns(func.count())))


def access_entry(tx: Transaction, actor: Actor, entry_id: str) -> InboxRecord:
    entry = tx.find(InboxRecord, select_own(tx, actor).where(inbox_entries.c.id == entry_id))
    if entry is None:
        raise NotFound("inbox entry")
    return entry


def show_entry(entry: InboxRecord) -> InboxEntry:
    return InboxEntry.model_validate(vars(entry))


def select_own(tx: Transaction, actor: Actor) -> Select[*tuple[object, ...]]:
    return (
        select(inbox_entries)
        .join_from(inbox_entries, conversations, conversations.c.id == inbox_entries.c.home_id)
        .where(inbox_entries.c.person_id == actor.member_id, readable(tx, actor))
    )
