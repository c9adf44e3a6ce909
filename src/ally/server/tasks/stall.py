"""Noticing that nothing will move a task on."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, select

from ally.protocol.entries import Action, Status
from ally.protocol.inbox import InboxKind
from ally.protocol.runs import RunState
from ally.server.chat.inbox.entries import mark_entries_done
from ally.server.chat.inbox.tables import inbox_entries
from ally.server.chat.messages.tables import messages
from ally.server.core.transaction import Transaction
from ally.server.people.queries import is_person, members_by_id
from ally.server.runs.end import told_of_failure
from ally.server.runs.routing.tables import decisions
from ally.server.runs.states import change_run
from ally.server.runs.tables import LIVE, RunRecord, runs
from ally.server.runs.workdirs import is_outside_its_task
from ally.server.tasks.access import load_task, subtree_of, tasks_where
from ally.server.tasks.follow_ups import mark_stalled, tell_assignee, tell_planner
from ally.server.tasks.record import change_task_row, entry_for
from ally.server.tasks.tables import CLOSED, TaskRecord, dependencies, tasks
from ally.server.tasks.watching import tell_watchers


def clear_stall(tx: Transaction, run: RunRecord) -> None:
    """Take the stall off a run's active task, now that the run is at work on it."""
    if run.task_id and (task := load_task(tx, run.task_id)).stalled:
        change_task_row(tx, task, stalled=False)
        here = inbox_entries.c.conversation_id == task.id
        mark_entries_done(tx, here, inbox_entries.c.kind == InboxKind.STALLED)


def switch_active_task(tx: Transaction, run: RunRecord, task_id: str | None) -> None:
    """Give a live run another active task, or none.

    The one that it leaves is checked for a stall now, unless the run's end will check it.
    """
    switched = change_run(tx, run, task_id=task_id, task_by_person=False)
    clear_stall(tx, switched)
    checked_later = select(tasks.c.id).where(_is_held_by(switched)).correlate(None)
    for task in _open_tasks(
        tx, run, (tasks.c.id == run.task_id) & tasks.c.id.not_in(checked_later)
    ):
        _check(tx, switched, task, failed=False, quietly=False)


def check_tasks_of(tx: Transaction, run: RunRecord, *, failed: bool, quietly: bool) -> None:
    """Mark the tasks of an ended run as stalled, if nothing else will move them on.

    `quietly` tells nobody, so that no planner is woken to undo a person's Stop.
    """
    for task in _open_tasks(tx, run, _is_held_by(run)):
        _check(tx, run, load_task(tx, task.id), failed=failed, quietly=quietly)


def _is_held_by(run: RunRecord) -> ColumnElement[bool]:
    """The condition on `tasks` that the run has them active, was woken in them, or took them."""
    written = select(messages.c.id).where(messages.c.run_id == run.id)
    return tasks.c.id.in_([run.task_id, run.conversation_id]) | tasks.c.assignment_id.in_(written)


def _open_tasks(tx: Transaction, run: RunRecord, which: ColumnElement[bool]) -> list[TaskRecord]:
    """Those of some tasks that are open, with the run's agent as assignee or reviewer."""
    own = (tasks.c.assignee_id == run.agent_id) | (tasks.c.reviewer_id == run.agent_id)
    return tasks_where(tx, which, own, tasks.c.status.not_in(CLOSED))


def _check(
    tx: Transaction, run: RunRecord, task: TaskRecord, *, failed: bool, quietly: bool
) -> None:
    aware = (run.agent_id, *(told_of_failure(tx, run) if failed else ()))
    told = tell_planner(tx, task, Action.SUBTASK_FAILED, unless=aware) if failed else None
    if task.stalled or _is_moving(tx, task):
        return
    if _is_yet_to_begin(tx, run, task):
        tell_assignee(tx, task, entry_for(task, Action.READY), InboxKind.ASSIGNMENT)
        return
    message = mark_stalled(tx, task)
    if quietly:
        return
    if not failed:
        told = tell_planner(tx, task, Action.SUBTASK_STALLED, unless=aware)
    knows = told not in (None, run.agent_id)
    tell_watchers(tx, task, InboxKind.STALLED, message, but=(told, *aware), planner_knows=knows)


def _is_yet_to_begin(tx: Transaction, run: RunRecord, task: TaskRecord) -> bool:
    """Whether a run took up a task with another workdir, and so has left it to a new run."""
    own = (task.id, task.assignee_id) == (run.task_id, run.agent_id)
    return own and run.state is RunState.COMPLETED and is_outside_its_task(tx, run)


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
        or tx.exists(select(runs.c.id).where(runs.c.task_id.in_(subtree), runs.c.state.in_(LIVE)))
        or tx.exists(select(decisions.c.id).where(decisions.c.task_id.in_(subtree)))
        or tx.exists(outside)
    )
