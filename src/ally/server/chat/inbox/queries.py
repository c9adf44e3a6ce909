"""Reading one's inbox. An entry shows only while its conversation can be read."""

from sqlalchemy import Select, func, select

from ally.protocol.inbox import Inbox, InboxEntry, InboxItem
from ally.server.chat.conversations.access import readable
from ally.server.chat.conversations.tables import conversations
from ally.server.chat.inbox.tables import InboxRecord, inbox_entries
from ally.server.chat.messages.queries import messages_by_id
from ally.server.core.errors import NotFound
from ally.server.core.paging import page_size, split_page
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor


def list_inbox(
    tx: Transaction, actor: Actor, *, done: bool, before: str | None, limit: int | None
) -> Inbox:
    """List the actor's open or done entries, newest first."""
    own, size = select_own(tx, actor), page_size(tx, limit)
    query = own.where(inbox_entries.c.done == done).order_by(inbox_entries.c.position.desc())
    if before:
        query = query.where(inbox_entries.c.position < access_entry(tx, actor, before).position)
    page, has_more = split_page(tx.all(InboxRecord, query.limit(size + 1)), size)
    about = messages_by_id(tx, actor, (entry.message_id for entry in page))
    return Inbox(
        items=[
            InboxItem(**vars(show_entry(entry)), message=about.get(entry.message_id or ""))
            for entry in page
        ],
        has_more=has_more,
        waiting=tx.scalar(own.with_only_columns(func.count()).where(~inbox_entries.c.done)),
    )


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
