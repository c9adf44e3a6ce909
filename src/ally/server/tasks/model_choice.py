"""Choosing the model and the mode in which a task's assignee works on it.

A model spends its owner's money and decides who is sent the code, and a mode can lift a read-only
one. So the choice is the owner's, or that of someone whom the agent trusts.
"""

from ally.protocol.agents import Mode
from ally.protocol.entries import Action
from ally.server.agents.queries import agents_where
from ally.server.agents.tables import AgentRecord, agents
from ally.server.core.errors import Forbidden
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.runs.sessions.tables import TaskModelRecord, task_models
from ally.server.tasks.record import add_entry, entry_for, revise_task
from ally.server.tasks.tables import TaskRecord


def find_choice(tx: Transaction, task: TaskRecord) -> TaskModelRecord | None:
    return tx.lookup(TaskModelRecord, task_models, id=task.id)


def choose_model(
    tx: Transaction,
    actor: Actor,
    task: TaskRecord,
    assignee_id: str | None,
    model: str | None,
    mode: Mode | None,
) -> TaskRecord:
    """Set both for the member who has the task, or is about to. It counts from the next run."""
    agent = _agent(tx, assignee_id)
    if agent and not agent.trusts(actor.lineage):
        raise Forbidden(
            "model_not_yours",
            f"Only the owner of @{agent.handle}, its maintainers and those whom it trusts choose "
            "its model and mode. Ask them, or leave both out.",
        )
    agent_id, engine = (agent.id, agent.engine) if agent else (None, None)
    _store(tx, actor, task, TaskModelRecord(task.id, agent_id, actor.lineage, model, engine, mode))
    return revise_task(tx, task)


def pass_choice_on(tx: Transaction, actor: Actor, task: TaskRecord, member_id: str | None) -> None:
    """Hand a task's choice to its next assignee, less what does not hold for that agent."""
    if (chosen := find_choice(tx, task)) is None:
        return
    if (agent := _agent(tx, member_id)) is None:
        tx.change(task_models, chosen, agent_id=None)
        return
    trusted = agent.trusts(chosen.chosen_by)
    model = chosen.model if trusted and chosen.engine in (None, agent.engine) else None
    mode = chosen.mode if trusted else None
    passed_on = TaskModelRecord(task.id, agent.id, chosen.chosen_by, model, agent.engine, mode)
    _store(tx, actor, task, passed_on)


def _store(tx: Transaction, actor: Actor, task: TaskRecord, chosen: TaskModelRecord) -> None:
    before = find_choice(tx, task)
    tx.execute(task_models.delete().filter_by(id=task.id))
    if chosen.model or chosen.mode:
        tx.add(task_models, chosen)
    if _in_words(chosen) != (_in_words(before) if before else ""):
        add_entry(tx, actor, entry_for(task, Action.MODEL_CHOSEN), _in_words(chosen))


def _in_words(chosen: TaskModelRecord) -> str:
    return ", ".join(filter(None, (chosen.model, chosen.mode)))


def _agent(tx: Transaction, member_id: str | None) -> AgentRecord | None:
    return next(iter(agents_where(tx, agents.c.id == member_id)), None) if member_id else None
