"""Tasks that wait for others on their board."""

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence

from sqlalchemy import select

from ally.protocol.entries import Action, Status
from ally.protocol.inbox import InboxKind
from ally.server.core.errors import Invalid
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.tasks.access import access_on_board, name_task, tasks_where
from ally.server.tasks.follow_ups import tell_assignee
from ally.server.tasks.record import add_entry, entry_for, revise_task
from ally.server.tasks.tables import CLOSED, TaskRecord, dependencies, tasks


def change_blockers(
    tx: Transaction, actor: Actor, task: TaskRecord, ids: Sequence[str]
) -> TaskRecord:
    before = {blocker.id for blocker in blockers_of(tx, task)}
    if set(ids) == before:
        return task
    waited = waits_for_others(tx, task)
    tx.execute(dependencies.delete().where(dependencies.c.task_id == task.id))
    numbers = [blocker.number for blocker in store_blockers(tx, actor, task, ids, before)]
    add_entry(tx, actor, entry_for(task, Action.DEPENDENCIES_CHANGED, numbers=numbers))
    task = revise_task(tx, task)
    if waited and task.assignee_id != actor.member_id:
        release_if_ready(tx, task)
    return task


def store_blockers(
    tx: Transaction, actor: Actor, task: TaskRecord, ids: Sequence[str], kept: Container[str] = ()
) -> list[TaskRecord]:
    blockers = [access_on_board(tx, actor, task.home_id, each) for each in dict.fromkeys(ids)]
    edges = _edges(tx, task.home_id) if blockers else []
    for blocker in blockers:
        if blocker.status is Status.CANCELLED and blocker.id not in kept:
            ref = name_task(tx, actor, blocker)
            raise Invalid("blocker_cancelled", f"{ref} is cancelled, so it will never be done.")
        if reaches(edges, blocker.id, task.id):
            raise Invalid(
                "dependency_cycle",
                f"{name_task(tx, actor, task)} cannot wait for {name_task(tx, actor, blocker)}, "
                "which cannot finish without it. Leave that one out.",
            )
    tx.insert(dependencies, *({"task_id": task.id, "blocker_id": each.id} for each in blockers))
    return blockers


def reaches(edges: Iterable[tuple[str, str]], start: str, goal: str) -> bool:
    following = defaultdict(list)
    for tail, head in edges:
        following[tail].append(head)
    seen, waiting = {start}, [start]
    while waiting:
        for head in set(following[waiting.pop()]) - seen:
            seen.add(head)
            waiting.append(head)
    return goal in seen


def release_if_ready(tx: Transaction, task: TaskRecord) -> None:
    if not waits_for_others(tx, task):
        tell_assignee(tx, task, entry_for(task, Action.READY), InboxKind.ASSIGNMENT)


def waits_for_others(tx: Transaction, task: TaskRecord) -> bool:
    """Whether any of a task's blockers is not done.

    A cancelled one still counts, until someone decides that it can be dropped.
    """
    return any(blocker.status is not Status.DONE for blocker in blockers_of(tx, task))


def blockers_of(tx: Transaction, task: TaskRecord) -> list[TaskRecord]:
    return tasks_where(
        tx, tasks.c.id.in_(select(dependencies.c.blocker_id).filter_by(task_id=task.id))
    )


def waiting_for(tx: Transaction, blocker: TaskRecord) -> list[TaskRecord]:
    ids = select(dependencies.c.task_id).filter_by(blocker_id=blocker.id)
    return tasks_where(tx, tasks.c.id.in_(ids), tasks.c.status.not_in(CLOSED))


def _edges(tx: Transaction, home_id: str) -> list[tuple[str, str]]:
    """List a board's edges, from each task to what it waits for.

    A parent waits for its subtasks.
    """
    on_board = tasks.c.home_id == home_id
    declared = (
        select(dependencies).join(tasks, tasks.c.id == dependencies.c.task_id).where(on_board)
    )
    nested = select(tasks.c.parent_id, tasks.c.id).where(on_board, tasks.c.parent_id.is_not(None))
    return tx.rows(declared.union_all(nested))
