"""Inbox entries with the message and the task that each is about, in a fixed number of queries."""

from collections.abc import Sequence

from sqlalchemy import select

from ally.protocol.inbox import Inbox, InboxItem
from ally.server.chat.inbox.queries import count_waiting, page_of_entries, show_entry
from ally.server.chat.inbox.tables import InboxRecord
from ally.server.chat.messages.queries import messages_by_id
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.runs.tables import runs
from ally.server.tasks.board import tasks_by_id


def list_inbox(
    tx: Transaction, actor: Actor, *, done: bool, before: str | None, limit: int | None
) -> Inbox:
    page, has_more = page_of_entries(tx, actor, done=done, before=before, limit=limit)
    items = show_items(tx, actor, page)
    return Inbox(items=items, has_more=has_more, waiting=count_waiting(tx, actor))


def show_items(tx: Transaction, actor: Actor, entries: Sequence[InboxRecord]) -> list[InboxItem]:
    """An entry's task is the first of these that the actor can read.

    The one that its message tells of, the one that its run works on, and the one that it lies in.
    """
    said = messages_by_id(tx, actor, (entry.message_id for entry in entries))
    its_runs = runs.c.id.in_({entry.run_id for entry in entries} - {None})
    worked_on = dict(tx.rows(select(runs.c.id, runs.c.task_id).where(its_runs)))

    def candidates(entry: InboxRecord) -> list[str | None]:
        message = said.get(entry.message_id or "")
        told_of = message.entry.task_id if message and message.entry else None
        return [told_of, worked_on.get(entry.run_id), entry.conversation_id]

    known = tasks_by_id(tx, actor, (each for entry in entries for each in candidates(entry)))

    def show(entry: InboxRecord) -> InboxItem:
        task = next((known[each] for each in candidates(entry) if each in known), None)
        return InboxItem(
            **vars(show_entry(entry)),
            message=said.get(entry.message_id or ""),
            task_id=task.id if task else None,
            task=task,
        )

    return [show(entry) for entry in entries]
