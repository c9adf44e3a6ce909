"""Telling a planner of its subtasks. An agent is woken only if there is something for it to do."""

from collections.abc import Container

from ally.protocol.entries import Action, Status
from ally.protocol.inbox import InboxKind
from ally.protocol.messages import MessageKind
from ally.server.chat.messages.access import load_message
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.runs.approvals import OVERDUE, UNUSED, approvals_where
from ally.server.runs.queries import load_run
from ally.server.runs.routing.decisions import awaits_answer
from ally.server.runs.tables import LIVE, RunRecord, runs
from ally.server.tasks.access import has_agent, load_task, tasks_where
from ally.server.tasks.dependencies import blockers_of
from ally.server.tasks.follow_ups import note_for_assignee, outside_cause, tell_assignee
from ally.server.tasks.of_run import has_task, moved_by
from ally.server.tasks.record import entry_for
from ally.server.tasks.tables import CLOSED, TaskRecord, tasks


def tell_planner(
    tx: Transaction,
    task: TaskRecord,
    action: Action,
    unless: tuple[str | None, ...] = (),
    informed: Container[str | None] = (),
    *,
    because_of: TaskRecord | None = None,
) -> str | None:
    """Tell the assignee of a task's parent, and return who now knows.

    A wake waits a moment, so that changes close together join. Someone who is `informed` has an
    inbox entry for this act already. `because_of` is where it happened, if not in the task itself.
    """
    parent = load_task(tx, task.parent_id) if task.parent_id else None
    if parent is None or parent.assignee_id in unless:
        return parent.assignee_id if parent else None
    entry = entry_for(parent, action, numbers=[task.number], status=task.status)
    if action is Action.SUBTASK_CHANGED and has_agent(tx, parent) and _can_wait(tx, parent, task):
        note_for_assignee(tx, parent, entry)
        return parent.assignee_id
    inbox = None if parent.assignee_id in informed else InboxKind.SUBTASK
    cause = outside_cause(tx, parent, because_of or task)
    told = tell_assignee(tx, parent, entry, inbox, tx.settings.planner_delay_seconds, cause=cause)
    return parent.assignee_id if told else None


def tell_planner_of_status(
    tx: Transaction, actor: Actor, task: TaskRecord, asked_id: str | None, informed: set[str | None]
) -> str | None:
    """Tell a planner of the status that the actor has given a subtask, and return who knows.

    `asked_id` has been asked for its review. An agent hears that a worker is blocked only when that
    worker's turn ends, since it may yet ask a person itself.
    """
    run = load_run(tx, actor.run_scope.run_id) if actor.run_scope else None
    is_live = run is not None and run.state in LIVE
    if is_live and task.assignee_id == actor.member_id and (planner := _agent_to_unblock(tx, task)):
        return planner
    unless = (who_knows(tx, actor, task), asked_id)
    return tell_planner(tx, task, Action.SUBTASK_CHANGED, unless, informed)


def tell_planners_of_blocks(tx: Transaction, run: RunRecord) -> None:
    """Tell the planning agents of the subtasks that an ended run has left blocked."""
    for task in moved_by(tx, run):
        if _agent_to_unblock(tx, task):
            aware = run.agent_id if has_task(tx, run, task.parent_id) else None
            tell_planner(tx, task, Action.SUBTASK_CHANGED, (aware,))


def who_knows(tx: Transaction, actor: Actor, task: TaskRecord) -> str | None:
    """The actor, if as the planner of a subtask it would need no word of its own act.

    An agent has a session for each task, so what it does as a worker is news to it as a planner.
    """
    if actor.run_scope is None:
        return actor.member_id
    run = load_run(tx, actor.run_scope.run_id)
    return actor.member_id if run.state in LIVE and has_task(tx, run, task.parent_id) else None


def _agent_to_unblock(tx: Transaction, task: TaskRecord) -> str | None:
    """The planner of a subtask that is blocked, if that is an agent."""
    if task.status is not Status.BLOCKED or task.parent_id is None:
        return None
    parent = load_task(tx, task.parent_id)
    return parent.assignee_id if has_agent(tx, parent) else None


def _can_wait(tx: Transaction, parent: TaskRecord, changed: TaskRecord) -> bool:
    """Whether the work goes on without its planner, who will hear of it later."""
    if parent.stalled or changed.status is Status.CANCELLED:
        return False
    if changed.status is not Status.DONE:
        return _is_in_hand(tx, changed)
    rest = tasks_where(tx, tasks.c.parent_id == parent.id, tasks.c.status.not_in(CLOSED))
    return bool(rest) and all(_is_in_hand(tx, each) for each in rest)


def _is_in_hand(tx: Transaction, task: TaskRecord) -> bool:
    """Whether an open subtask is being worked on, waits its turn, or waits for someone asked."""
    if task.status is Status.BLOCKED:
        awaits_yes = approvals_where(tx, OVERDUE | UNUSED, runs.c.task_id == task.id)
        return bool(awaits_yes) or awaits_answer(tx, task.id)
    if task.status is Status.IN_REVIEW:
        said = load_message(tx, task.status_message_id) if task.status_message_id else None
        return said is not None and said.kind is MessageKind.REVIEW and not task.stalled
    stuck = any(each.status is Status.CANCELLED for each in blockers_of(tx, task))
    return task.assignee_id is not None and not (task.stalled or stuck)
