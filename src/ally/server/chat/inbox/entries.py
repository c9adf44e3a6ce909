"""Putting something in a person's inbox, and marking it done."""

from collections.abc import Iterable
from typing import Literal

from sqlalchemy import ColumnElement, select

from ally.protocol.events import InboxEvent
from ally.protocol.inbox import InboxEntry, InboxKind
from ally.server.chat.conversations.access import private_readers
from ally.server.chat.conversations.tables import ConversationRecord
from ally.server.chat.inbox.queries import access_entry, show_entry
from ally.server.chat.inbox.tables import InboxRecord, inbox_entries
from ally.server.core.events.log import append_event, only
from ally.server.core.ids import new_id
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor


def notify(
    tx: Transaction,
    people: Iterable[str],
    kind: InboxKind,
    conversation: ConversationRecord,
    from_id: str,
    *,
    message_id: str | None = None,
    run_id: str | None = None,
    approval_id: str | None = None,
) -> None:
    """Add an inbox entry for each of these people who can read the conversation, once each."""
    named = set(people)
    if named and conversation.private:
        named &= private_readers(tx, [conversation.home_id])[conversation.home_id]
    for person_id in sorted(named):
        entry = InboxRecord(
            id=new_id("inb"),
            person_id=person_id,
            position=tx.position + 1,
            kind=kind,
            conversation_id=conversation.id,
            home_id=conversation.home_id,
            from_id=from_id,
            created_at=tx.now,
            message_id=message_id,
            run_id=run_id,
            approval_id=approval_id,
        )
        _announce(tx, "inbox.created", tx.add(inbox_entries, entry))


def mark_entry(tx: Transaction, actor: Actor, entry_id: str, done: bool) -> InboxEntry:
    entry = tx.change(inbox_entries, access_entry(tx, actor, entry_id), done=done)
    return _announce(tx, "inbox.updated", entry)


def mark_all_done(tx: Transaction, actor: Actor) -> None:
    """Mark the actor's whole inbox as done, except what a run waits on, and unmerged work."""
    own = inbox_entries.c.person_id == actor.member_id
    undelivered = inbox_entries.c.kind.in_((InboxKind.UNMERGED, InboxKind.NOT_COMMITTED))
    mark_entries_done(tx, own, inbox_entries.c.approval_id.is_(None), ~undelivered)


def mark_entries_done(tx: Transaction, *which: ColumnElement[bool]) -> None:
    """Mark the matching entries as done, because their matter has been dealt with."""
    for entry in tx.all(InboxRecord, select(inbox_entries).where(~inbox_entries.c.done, *which)):
        _announce(tx, "inbox.updated", tx.change(inbox_entries, entry, done=True))


def _announce(
    tx: Transaction, kind: Literal["inbox.created", "inbox.updated"], entry: InboxRecord
) -> InboxEntry:
    shown, person = show_entry(entry), only(entry.person_id, within_id=entry.home_id)
    append_event(tx, InboxEvent(type=kind, data=shown), person)
    return shown
