"""A task's title and description. Each version is a message, so it counts as its editor's."""

from collections.abc import Sequence

from ally.protocol.entries import Action
from ally.protocol.inbox import InboxKind
from ally.protocol.messages import MessageKind
from ally.server.chat.conversations.access import load_conversation
from ally.server.chat.conversations.tables import conversations
from ally.server.chat.messages.access import access_within, find_message
from ally.server.chat.messages.index import unindex_message
from ally.server.chat.messages.tables import MessageRecord
from ally.server.core.errors import Forbidden
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.tasks.record import add_entry, entry_for
from ally.server.tasks.tables import TaskRecord


def write_brief(
    tx: Transaction, actor: Actor, task: TaskRecord, *, wakes: bool = False
) -> MessageRecord:
    """Record the title and description that the task now has. Search finds only this version.

    With `wakes`, its assignee is woken for it.
    """
    discussion = load_conversation(tx, task.id)
    if earlier := discussion.brief_id:
        unindex_message(tx, earlier)
    entry = (
        entry_for(task, Action.EDITED)
        if earlier
        else entry_for(task, Action.CREATED, urls=list(task.urls))
    )
    text = f"{task.title}\n\n{task.description}".strip()
    to = (task.assignee_id, InboxKind.ASSIGNMENT) if wakes else None
    brief = add_entry(tx, actor, entry, text, MessageKind.BRIEF, to=to)
    tx.change(conversations, discussion, brief_id=brief.id)
    return brief


def check_brief_readable(tx: Transaction, actor: Actor, task: TaskRecord) -> None:
    """Refuse an edit if the brief is withheld from the actor, since it would reveal the rest."""
    if find_message(tx, actor, load_conversation(tx, task.id).brief_id or "") is None:
        raise Forbidden("brief_withheld", "You cannot edit a task whose text is withheld.")


def references(tx: Transaction, actor: Actor, home_id: str, ids: Sequence[str]) -> tuple[str, ...]:
    return tuple(access_within(tx, actor, home_id, each).id for each in dict.fromkeys(ids))
