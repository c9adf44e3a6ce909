"""Notifications & output: who watches a task, whom it wakes, and what it may say in its source."""

from collections.abc import Container

from sqlalchemy import select

from ally.protocol.conversations import NotificationChange, NotificationLevel
from ally.protocol.inbox import InboxKind
from ally.protocol.tasks import DiscussionWakes, OutputChange
from ally.server.agents.queries import access_agent
from ally.server.chat.conversations.access import is_member, load_conversation
from ally.server.chat.conversations.membership import add_participants, remove_membership
from ally.server.chat.conversations.notifications import (
    at_level,
    notification_level,
    set_notification_level,
)
from ally.server.chat.conversations.tables import participants
from ally.server.chat.inbox.entries import notify
from ally.server.chat.messages.tables import MessageRecord
from ally.server.core.clashes import check_expected
from ally.server.core.errors import Conflict, Forbidden
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.queries import access_member, is_person
from ally.server.people.tables import members
from ally.server.tasks.access import access_task, access_to_write, tasks_where
from ally.server.tasks.record import change_task_row
from ally.server.tasks.tables import TaskRecord, tasks


def set_watching(
    tx: Transaction, actor: Actor, task_id: str, member_id: str, *, on: bool
) -> TaskRecord:
    """Start or stop watching a task, for oneself or for an agent that one directs."""
    task, member = access_task(tx, actor, task_id), access_member(tx, member_id)
    discussion = load_conversation(tx, task.id)
    if is_person(member):
        if member.id != actor.member_id:
            raise Forbidden("not_yours", "People choose for themselves what they watch.")
    elif not access_agent(tx, member.id).answers_to(actor.member_id):
        raise Forbidden("owner_only", f"Only its owner chooses what @{member.handle} watches.")
    elif on and not is_member(tx, discussion, member.id):
        raise Conflict("not_in_conversation", f"Add @{member.handle} to the channel first.")
    elif not on and member.id == task.assignee_id:
        raise Conflict("is_assignee", "An agent watches what is assigned to it. Unassign it first.")
    if on:
        add_participants(tx, discussion, [member.id])
    else:
        remove_membership(tx, discussion, member.id)
    choose_who_wakes(tx, task)
    return task


def set_notifications(
    tx: Transaction, actor: Actor, task_id: str, change: NotificationChange
) -> TaskRecord:
    task = access_task(tx, actor, task_id)
    level = notification_level(tx, task.id, actor.member_id)
    check_expected(change, NotificationChange(level=level))
    set_notification_level(tx, task.id, actor.member_id, change.level)
    return task


def change_output(tx: Transaction, actor: Actor, task_id: str, change: OutputChange) -> TaskRecord:
    task = access_to_write(tx, actor, task_id)
    check_expected(change, task.output)
    given = change.model_dump(exclude_none=True, exclude={"expected"})
    task = change_task_row(tx, task, output=task.output.model_copy(update=given))
    choose_who_wakes(tx, task)
    return task


def watch_assigned_tasks(tx: Transaction, agent_id: str, channel_id: str) -> None:
    """Have an agent that is back in a channel watch what is still assigned to it there."""
    for task in tasks_where(tx, tasks.c.home_id == channel_id, tasks.c.assignee_id == agent_id):
        watch_as_assignee(tx, task)


def watch_as_assignee(tx: Transaction, task: TaskRecord) -> None:
    add_participants(
        tx, load_conversation(tx, task.id), [task.assignee_id] if task.assignee_id else []
    )
    choose_who_wakes(tx, task)


def choose_who_wakes(tx: Transaction, task: TaskRecord) -> None:
    """Mark which of a task's watchers a plain message wakes.

    Routing reads this from the participants, and so needs to know nothing of tasks.
    """
    wakes = {
        DiscussionWakes.ASSIGNEE_AND_WATCHERS: True,
        DiscussionWakes.ASSIGNEE: participants.c.member_id == (task.assignee_id or ""),
        DiscussionWakes.NOBODY: False,
    }[task.output.discussion_wakes]
    tx.execute(participants.update().filter_by(conversation_id=task.id).values(wakes=wakes))


def tell_watchers(
    tx: Transaction,
    task: TaskRecord,
    kind: InboxKind,
    message: MessageRecord,
    *,
    but: Container[str | None] = (),
    also: str | None = None,
    planner_knows: bool = False,
) -> list[str]:
    """Notify a task's watchers, and return who was told.

    If no person watches it and no planner knows, its root's watchers are told instead.
    """
    people = _people_watching(tx, task.id)
    if not (people or planner_knows):
        people = _people_watching(tx, task.root_id)
    told = [each for each in {*people, also} if each and each not in but]
    heeding = at_level(tx, task.id, told, NotificationLevel.ALL)
    place = load_conversation(tx, message.conversation_id)
    by = message.author_id or task.assignee_id or task.creator_id
    notify(tx, heeding, kind, place, by, message_id=message.id)
    return heeding


def _people_watching(tx: Transaction, task_id: str) -> list[str]:
    watching = select(participants.c.member_id).filter_by(conversation_id=task_id).join(members)
    return tx.scalars(watching.where(members.c.owner_id.is_(None), members.c.active))
