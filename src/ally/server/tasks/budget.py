"""A task's budget, which covers all runs on it and on the tasks below it."""

from sqlalchemy import select

from ally.protocol.entries import Action, Status
from ally.protocol.runs import Failure
from ally.protocol.usage import dollars
from ally.server.chat.conversations.tables import source_chains
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.runs import end
from ally.server.runs.end import RunEnding
from ally.server.runs.queries import runs_where
from ally.server.runs.stop import interrupt_run
from ally.server.runs.tables import EXECUTING, RunRecord, runs
from ally.server.runs.usage.budget import reaches, stop_for_lack_of_price
from ally.server.runs.usage.queries import total_used
from ally.server.runs.usage.tables import usage
from ally.server.runs.workdirs import task_of
from ally.server.tasks.access import load_task, subtree_of, tasks_where
from ally.server.tasks.record import add_entry, entry_for, revise_task
from ally.server.tasks.status import set_status
from ally.server.tasks.tables import TaskRecord, tasks

_FOR_A_BUDGET = (Failure.TASK_BUDGET_EXHAUSTED, Failure.PRICE_UNKNOWN)


def set_budget(tx: Transaction, actor: Actor, task: TaskRecord, usd: float | None) -> TaskRecord:
    """Change a task's budget. Work past it stops, and work that it had stopped goes on."""
    if usd == task.cost_budget:
        return task
    add_entry(tx, actor, entry_for(task, Action.BUDGET_SET), dollars(usd) if usd else "")
    task = revise_task(tx, task, cost_budget=usd)
    _interrupt_if_spent(tx, task)
    for stalled in tasks_where(tx, tasks.c.id.in_(subtree_of(task)), tasks.c.stalled):
        if _was_stopped_by_budget(tx, stalled) and not _stop_at_or_above(tx, stalled.id):
            set_status(tx, actor, stalled, Status.IN_PROGRESS, "")
    return load_task(tx, task.id)


def hold_to_task_budgets(tx: Transaction, run: RunRecord) -> None:
    """Interrupt all runs under each budget that this run has helped to spend."""
    if task_id := task_of(run):
        for task in _budgeted_at_or_above(tx, task_id):
            _interrupt_if_spent(tx, task)


def stop_for_task_budget(tx: Transaction, run: RunRecord) -> RunEnding | None:
    """How a run ends, if a budget that its task is under allows no more."""
    task_id = task_of(run)
    return _stop_at_or_above(tx, task_id) if task_id else None


def _stop_at_or_above(tx: Transaction, task_id: str) -> RunEnding | None:
    stops = (_stop_for(tx, task) for task in _budgeted_at_or_above(tx, task_id))
    return next(filter(None, stops), None)


def _stop_for(tx: Transaction, task: TaskRecord) -> RunEnding | None:
    if task.cost_budget is None:
        return None
    its = usage.c.task_id.in_(subtree_of(task))
    cost = total_used(tx, its).cost
    if reaches(cost, task.cost_budget):
        return end.failed(Failure.TASK_BUDGET_EXHAUSTED, why=str(task.number))
    return stop_for_lack_of_price(tx, cost, its)


def _interrupt_if_spent(tx: Transaction, task: TaskRecord) -> None:
    if _stop_for(tx, task):
        under = set(tx.scalars(subtree_of(task)))
        for run in runs_where(tx, runs.c.home_id == task.home_id, runs.c.state.in_(EXECUTING)):
            if task_of(run) in under:
                interrupt_run(tx, run)


def _budgeted_at_or_above(tx: Transaction, task_id: str) -> list[TaskRecord]:
    above = select(source_chains.c.ancestor_id).filter_by(conversation_id=task_id)
    return tasks_where(tx, tasks.c.id.in_(above), tasks.c.cost_budget.is_not(None))


def _was_stopped_by_budget(tx: Transaction, task: TaskRecord) -> bool:
    failures = select(runs.c.failure).filter_by(task_id=task.id, agent_id=task.assignee_id)
    return tx.scalar(failures.order_by(runs.c.position.desc()).limit(1)) in _FOR_A_BUDGET
