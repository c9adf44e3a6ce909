"""Noticing that nothing will move a task on."""

from collections.abc import Collection

from sqlalchemy import select

from ally.protocol.entries import Action, Status
from ally.protocol.inbox import InboxKind
from ally.server.chat.inbox.entries import mark_entries_done
from ally.server.chat.inbox.tables import inbox_entries
from ally.server.chat.messages.tables import MessageRecord
from ally.server.core.transaction import Transaction
from ally.server.people.queries import is_person, members_by_id
from ally.server.runs.approvals import OVERDUE, approvals_where
from ally.server.runs.end import told_of_failure
from ally.server.runs.routing.tables import decisions
from ally.server.runs.states import change_run
from ally.server.runs.tables import RunRecord, runs
from ally.server.tasks.access import has_live_run, load_task, subtree_of, tasks_where
from ally.server.tasks.branches.tables import submissions
from ally.server.tasks.follow_ups import mark_stalled
from ally.server.tasks.of_run import has_task, tasks_of
from ally.server.tasks.planner import tell_planner
from ally.server.tasks.record import change_task_row
from ally.server.tasks.tables import CLOSED, TaskRecord, dependencies, tasks
from ally.server.tasks.watching import tell_watchers


def clear_stall(tx: Transaction, run: RunRecord) -> None:
    """Take the stall off a run's active task, if the run's agent is its assignee or reviewer."""
    task = load_task(tx, run.task_id) if run.task_id else None
    if task and task.stalled and _is_own(run, task):
        change_task_row(tx, task, stalled=False)
        here = inbox_entries.c.conversation_id == task.id
        mark_entries_done(tx, here, inbox_entries.c.kind == InboxKind.STALLED)


def switch_active_task(tx: Transaction, run: RunRecord, task_id: str | None) -> None:
    """Give a live run another active task, or none.

    The one that it leaves is checked for a stall now, unless the run's end will check it.
    """
    switched = change_run(tx, run, task_id=task_id, task_by_person=False)
    clear_stall(tx, switched)
    if run.task_id and not has_task(tx, switched, run.task_id):
        stall_if_idle(tx, load_task(tx, run.task_id), aware=(run.agent_id,))


def check_tasks_of(tx: Transaction, run: RunRecord, *, failed: bool, quietly: bool) -> None:
    """Mark the tasks of an ended run as stalled, if nothing else will move them on.

    `quietly` tells nobody, so that no planner is woken to undo a person's Stop.
    """
    people = told_of_failure(tx, run) if failed else ()
    found = [each.id for each in tasks_of(tx, run)]
    for task_id in found:
        task = load_task(tx, task_id)  # Telling of the one before may have changed it.
        if failed and _is_own(run, task):
            aware = (run.agent_id, *people)
            told = tell_planner(tx, task, Action.SUBTASK_FAILED, unless=aware)
            if _is_idle(tx, task):
                _tell_watchers(tx, task, mark_stalled(tx, task), told, aware)
        elif not quietly:
            # As a planner, the agent knows only if this run had the parent too.
            planner = run.agent_id if task.parent_id in found else None
            stall_if_idle(tx, task, aware=(planner, *people))
        elif _is_idle(tx, task):
            mark_stalled(tx, task)


def stall_if_idle(tx: Transaction, task: TaskRecord, *, aware: tuple[str | None, ...]) -> None:
    """Mark a task as stalled if nothing will move it on, and tell its planner and watchers.

    `aware` are those who need not be told, starting with whoever caused it.
    """
    if _is_idle(tx, task):
        message = mark_stalled(tx, task)
        told = tell_planner(tx, task, Action.SUBTASK_STALLED, unless=aware)
        _tell_watchers(tx, task, message, told, aware)


def _tell_watchers(
    tx: Transaction,
    task: TaskRecord,
    stall: MessageRecord,
    planner_id: str | None,
    aware: tuple[str | None, ...],
) -> None:
    knows = planner_id not in (None, aware[0])
    tell_watchers(tx, task, InboxKind.STALLED, stall, but=(planner_id, *aware), planner_knows=knows)


def _is_own(run: RunRecord, task: TaskRecord) -> bool:
    return run.agent_id in (task.assignee_id, task.reviewer_id)


def _is_idle(tx: Transaction, task: TaskRecord) -> bool:
    """Whether a task is someone's to do, has nothing to move it on, and is not marked so yet."""
    in_review = task.status is Status.IN_REVIEW and task.reviewer_id is not None
    is_someones = task.assignee_id is not None or in_review
    return is_someones and not (task.closed or task.stalled or _is_moving(tx, task))


def _is_a_persons_turn(task: TaskRecord, people: Collection[str]) -> bool:
    if task.status is Status.IN_REVIEW and task.reviewer_id:
        return task.reviewer_id in people
    return task.assignee_id in people


def _is_moving(tx: Transaction, task: TaskRecord) -> bool:
    """Whether anything at or below it is queued, running or awaited.

    A subtask that is blocked or in review is awaited only if a person has been asked: otherwise
    it was for this planner to act.
    """
    subtree = subtree_of(task)
    still_open = tasks_where(tx, tasks.c.id.in_(subtree), tasks.c.status.not_in(CLOSED))
    named = members_by_id(tx, (each for t in still_open for each in (t.assignee_id, t.reviewer_id)))
    outside = (
        select(dependencies.c.task_id)
        .join(tasks, tasks.c.id == dependencies.c.blocker_id)
        .where(dependencies.c.task_id.in_([each.id for each in still_open]))
        .where(tasks.c.id.not_in(subtree), tasks.c.status.not_in(CLOSED))
    )
    people = {key for key, member in named.items() if is_person(member)}
    asked = select(inbox_entries.c.id).where(
        inbox_entries.c.conversation_id.in_(subtree),
        inbox_entries.c.kind.in_((InboxKind.BLOCKER, InboxKind.REVIEW_REQUEST)),
        ~inbox_entries.c.done,
    )
    return (
        task.status is Status.BLOCKED
        or (task.status is Status.IN_REVIEW and task.reviewer_id is None)
        or any(_is_a_persons_turn(each, people) for each in still_open)
        or tx.exists(asked)
        or bool(approvals_where(tx, OVERDUE, runs.c.task_id.in_(subtree)))
        or has_live_run(tx, task)
        or tx.exists(select(decisions.c.id).where(decisions.c.task_id.in_(subtree)))
        or tx.exists(select(submissions.c.id).where(submissions.c.id.in_(subtree)))
        or tx.exists(outside)
    )
