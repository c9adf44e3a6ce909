"""When Ally itself moves an agent's task to `in_progress`, so that no agent has to."""

from sqlalchemy import select

from ally.protocol.entries import Action, Status
from ally.server.chat.messages.access import load_message
from ally.server.chat.messages.tables import messages
from ally.server.core.transaction import Transaction
from ally.server.runs.approvals import UNUSED, approvals_where
from ally.server.runs.routing.decisions import awaits_answer, brings_last_answer
from ally.server.runs.routing.tables import wakes
from ally.server.runs.tables import RunRecord, runs
from ally.server.tasks.access import has_agent, load_task
from ally.server.tasks.dependencies import waits_for_others
from ally.server.tasks.record import add_own_entry, entry_for
from ally.server.tasks.status import enter_status
from ally.server.tasks.tables import TaskRecord


def begin_work(tx: Transaction, run: RunRecord) -> None:
    """Move a task on as its assignee's run starts, if it is new, or the run ends its block."""
    task = load_task(tx, run.task_id) if run.task_id and not run.job else None
    is_own = task and task.assignee_id == run.agent_id
    if task and is_own and (_can_begin(tx, task) or _ends_block(tx, run, task)):
        _begin(tx, task)


def unblock_if_answered(tx: Transaction, task_id: str) -> None:
    task = load_task(tx, task_id)
    if _is_blocked_by_agent(tx, task) and not awaits_answer(tx, task.id):
        _begin(tx, task)


def _begin(tx: Transaction, task: TaskRecord) -> None:
    """The agents' tasks above it have then begun too."""
    entry = entry_for(task, Action.STATUS_CHANGED, status=Status.IN_PROGRESS)
    enter_status(tx, task, Status.IN_PROGRESS, add_own_entry(tx, entry))
    parent = load_task(tx, task.parent_id) if task.parent_id else None
    if parent and has_agent(tx, parent) and _can_begin(tx, parent):
        _begin(tx, parent)


def _can_begin(tx: Transaction, task: TaskRecord) -> bool:
    return task.status in (Status.BACKLOG, Status.TODO) and not waits_for_others(tx, task)


def _ends_block(tx: Transaction, run: RunRecord, task: TaskRecord) -> bool:
    """Whether it brings a late yes, the task that was waited for, or an answer that came early."""
    return task.status is Status.BLOCKED and (
        brings_last_answer(tx, run, task.id)
        or bool(approvals_where(tx, UNUSED, runs.c.id == run.id))
        or (_is_blocked_by_agent(tx, task) and _is_woken_as_ready(tx, run))
    )


def _is_blocked_by_agent(tx: Transaction, task: TaskRecord) -> bool:
    said = task.status_message_id if task.status is Status.BLOCKED else None
    return said is not None and load_message(tx, said).run_id is not None


def _is_woken_as_ready(tx: Transaction, run: RunRecord) -> bool:
    woke = tx.scalars(select(messages.c.entry).join(wakes).where(wakes.c.run_id == run.id))
    return run.started_at is None and any(each and each.action is Action.READY for each in woke)
