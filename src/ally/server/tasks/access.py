"""Who can read a task, which is whoever reads its board, and who can write to it."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Select, func, select

from ally.protocol.workdirs import Provider
from ally.server.agents.queries import agents_where
from ally.server.agents.tables import agents
from ally.server.chat.conversations.access import (
    check_writable,
    find_readable,
    load_conversation,
    readable,
)
from ally.server.chat.conversations.queries import at_or_above, at_or_below
from ally.server.chat.conversations.tables import conversations
from ally.server.chat.messages.addresses import name_target
from ally.server.chat.messages.tables import messages
from ally.server.chat.sharing.coverage import may_wake
from ally.server.core.errors import Conflict, Forbidden, Invalid, NotFound
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor, RunScope
from ally.server.people.queries import access_member, is_person
from ally.server.runs.tables import LIVE, runs
from ally.server.tasks.tables import TaskRecord, tasks


def access_task(tx: Transaction, actor: Actor, task_id: str) -> TaskRecord:
    query = select(tasks).join(conversations, conversations.c.id == tasks.c.id)
    if actor.run_scope and (root_id := actor.run_scope.only_below_id):
        query = query.where(tasks.c.id.in_(at_or_below(root_id)))
    task = tx.find(TaskRecord, query.where(tasks.c.id == task_id, readable(tx, actor)))
    if task is None:
        raise NotFound("task")
    return task


def access_on_board(tx: Transaction, actor: Actor, home_id: str, task_id: str) -> TaskRecord:
    task = access_task(tx, actor, task_id)
    if task.home_id != home_id:
        ref = name_task(tx, actor, task)
        raise Invalid("other_board", f"{ref} is on another board. Name a task of this one.")
    return task


def access_to_write(tx: Transaction, actor: Actor, task_id: str) -> TaskRecord:
    task = access_task(tx, actor, task_id)
    check_may_write(tx, actor, task)
    return task


def check_may_write(tx: Transaction, actor: Actor, task: TaskRecord) -> None:
    """Refuse unless the actor may change a task.

    A person needs to be able to write in its channel or DM, and an agent needs a role in it.
    """
    check_writable(tx, actor, load_conversation(tx, task.id))
    if actor.run_scope and role_in(tx, actor, task) is None:
        raise Forbidden(
            "no_role",
            f"You have no role in {name_task(tx, actor, task)}. "
            "Claim it if it is unassigned, or mention its agent in `add_discussion_entry`.",
        )
    scope = actor.run_scope
    if scope and scope.lineage.has_untrusted_outsider and not _is_open_to(tx, scope, task):
        raise Forbidden(
            "no_role",
            f"Text from outside has led to this run, so it cannot change "
            f"{name_task(tx, actor, task)}. Say what should be done there instead.",
        )
    if scope and scope.sealed and task.id != scope.task_id and not _is_under_seal(tx, task):
        raise Forbidden("sealed", "A sealed run writes only to its own task, and to sealed ones.")


def _is_open_to(tx: Transaction, scope: RunScope, task: TaskRecord) -> bool:
    """Whether an outsider's run was sent to a task, or outsiders have opened or assigned it."""
    sent_to = select(tasks.c.id).where(tasks.c.id.in_([scope.conversation_id, scope.task_id]))
    if tx.exists(sent_to.where(tasks.c.id.in_(at_or_above(task.id)))):
        return True
    made_by = messages.c.id.in_([task.assignment_id, load_conversation(tx, task.id).brief_id])
    return tx.exists(select(messages.c.id).where(made_by, messages.c.outsider_led))


def _is_under_seal(tx: Transaction, task: TaskRecord) -> bool:
    sealed_assignee = select(agents.c.id).filter_by(id=task.assignee_id, sealed=True)
    return load_conversation(tx, task.id).provider is Provider.SEALED or tx.exists(sealed_assignee)


def check_not_closed(tx: Transaction, actor: Actor, task: TaskRecord) -> None:
    if task.closed:
        raise Conflict("task_closed", f"{name_task(tx, actor, task)} is closed. Reopen it first.")


def role_in(tx: Transaction, actor: Actor, task: TaskRecord) -> str | None:
    """Name the role that lets an agent write to a task, if it has one."""
    me, scope = actor.member_id, actor.run_scope
    if me == task.assignee_id:
        return "assignee"
    if me == task.reviewer_id:
        return "reviewer"
    if tx.exists(select(tasks.c.id).where(is_above(task), tasks.c.assignee_id == me)):
        return "planner"
    if me == task.creator_id:
        return "creator"
    return "helper" if scope and scope.task_id == task.id and scope.task_by_person else None


def is_on_board(tx: Transaction, task: TaskRecord, person_id: str) -> bool:
    return access_member(tx, person_id).active and find_readable(tx, person_id, task.id) is not None


def is_above(task: TaskRecord) -> ColumnElement[bool]:
    return tasks.c.id.in_(at_or_above(task.id)) & (tasks.c.id != task.id)


def is_below(task: TaskRecord) -> ColumnElement[bool]:
    return tasks.c.id.in_(subtree_of(task)) & (tasks.c.id != task.id)


def subtree_of(task: TaskRecord) -> Select[str]:
    """The ids of a task and all its descendants."""
    return at_or_below(task.id)


def has_live_run(tx: Transaction, task: TaskRecord) -> bool:
    """Whether a run is queued or at work on a task, or on one below it."""
    live = select(runs.c.id).where(runs.c.task_id.in_(subtree_of(task)), runs.c.state.in_(LIVE))
    return tx.exists(live)


def tasks_where(tx: Transaction, *conditions: ColumnElement[bool]) -> list[TaskRecord]:
    """List the tasks that match, by number, with no access check."""
    return tx.all(TaskRecord, select(tasks).where(*conditions).order_by(tasks.c.number))


class NewestTasks(NamedTuple):
    listed: list[TaskRecord]
    total: int


def newest_tasks(tx: Transaction, most: int, *conditions: ColumnElement[bool]) -> NewestTasks:
    """List the first few tasks that match, highest number first, with no access check."""
    # Negated, or SQLite would walk a whole board by number to find the few that match.
    order, matching = (-tasks.c.number, tasks.c.id), select(tasks.c.id).where(*conditions)
    ids = matching.order_by(*order).limit(most).correlate(None)
    listed = tx.all(TaskRecord, select(tasks).where(tasks.c.id.in_(ids)).order_by(*order))
    if len(listed) < most:
        return NewestTasks(listed, len(listed))
    return NewestTasks(listed, tx.scalar(matching.with_only_columns(func.count(tasks.c.id))))


def load_task(tx: Transaction, task_id: str) -> TaskRecord:
    return tx.load(TaskRecord, tasks, task_id)


def name_task(tx: Transaction, actor: Actor, task: TaskRecord) -> str:
    return name_target(tx, actor, load_conversation(tx, task.id))


def task_url(tx: Transaction, task_id: str) -> str:
    return f"{tx.settings.url}/t/{task_id}"


def has_agent(tx: Transaction, task: TaskRecord) -> bool:
    return task.assignee_id is not None and not is_person(access_member(tx, task.assignee_id))


def may_wake_assignee(tx: Transaction, person_id: str, task: TaskRecord) -> bool:
    assignee = agents_where(tx, agents.c.id == task.assignee_id)
    return any(may_wake(tx, each, person_id, task.id) for each in assignee)
