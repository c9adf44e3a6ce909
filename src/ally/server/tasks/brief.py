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


def check_may_reword(tx: Transaction, actor: Actor, task: TaskRecord) -> None:
    """Refuse an edit that would reveal a withheld brief, or give a member's runs outside orders."""
    brief = find_message(tx, actor, load_conversation(tx, task.id).brief_id or "")
    if brief is None:
        raise Forbidden("brief_withheld", "You cannot edit a task whose text is withheld.")
    if actor.lineage.has_untrusted_outsider and not brief.outsider_led:
        raise Forbidden(
            "no_role",
            "Text from outside has led to this run, so it cannot reword a member's task. "
            "Say what should change instead.",
        )


def references(tx: Transaction, actor: Actor, home_id: str, ids: Sequence[str]) -> tuple[str, ...]:
    return tuple(access_within(tx, actor, home_id, each).id for each in dict.fromkeys(ids))
