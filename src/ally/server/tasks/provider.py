"""Choosing the kind of workdir that a task's runs get, which is also how it is sealed."""

from ally.protocol.audit import Audited
from ally.protocol.entries import Action
from ally.protocol.workdirs import Provider
from ally.server.agents.queries import access_agent
from ally.server.chat.conversations.access import load_conversation
from ally.server.chat.conversations.tables import conversations
from ally.server.core.errors import Forbidden
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.audit import audit
from ally.server.runs.queries import runs_where
from ally.server.runs.states import change_run
from ally.server.runs.stop import interrupt_run
from ally.server.runs.tables import EXECUTING, LIVE, RunRecord, runs
from ally.server.runs.workdirs import task_of, workdir_for
from ally.server.tasks.assign import assign
from ally.server.tasks.record import add_entry, entry_for, revise_task
from ally.server.tasks.seals import check_may_lift, find_seal, owner_of, remove_seal, set_seal
from ally.server.tasks.tables import SealRecord, TaskRecord


def change_provider(
    tx: Transaction, actor: Actor, task: TaskRecord, provider: Provider | None
) -> TaskRecord:
    discussion, seal = load_conversation(tx, task.id), find_seal(tx, task)
    if provider is discussion.provider:
        return task
    _check_may_choose(tx, actor, task, seal, provider)
    if seal:
        task = _lift(tx, actor, task, seal)
    tx.change(conversations, discussion, provider=provider)
    if provider is Provider.SEALED:
        _seal(tx, actor, task)
    audit(tx, actor.member_id, Audited.WORKDIR_CHOSEN, task.id, provider=provider)
    add_entry(tx, actor, entry_for(task, Action.PROVIDER_CHANGED), provider or "")
    return revise_task(tx, task)


def _check_may_choose(
    tx: Transaction,
    actor: Actor,
    task: TaskRecord,
    seal: SealRecord | None,
    provider: Provider | None,
) -> None:
    """Refuse unless the actor may choose this kind of workdir.

    Anyone can seal a task and take that back. Other choices put an owner's folders at stake.
    """
    takes_back = seal and seal.setter_id == actor.member_id and provider is not Provider.LOCAL
    if provider is Provider.SEALED or takes_back:
        return
    if owner_of(tx, task.assignee_id) not in (None, actor.member_id):
        raise Forbidden(
            "owner_only",
            "Others can only seal a task, or lift their own seal. Ask the owner of its agent, "
            "or whoever sealed it.",
        )
    if seal:
        check_may_lift(tx, actor, task, seal)


def _seal(tx: Transaction, actor: Actor, task: TaskRecord) -> None:
    set_seal(tx, actor, task)
    for run in _live_runs(tx, task):
        if run.state in EXECUTING and run.provider is not Provider.SEALED:
            interrupt_run(tx, run)  # Its next attempt is sealed.


def _lift(tx: Transaction, actor: Actor, task: TaskRecord, seal: SealRecord) -> TaskRecord:
    """Remove a seal without exposing other people's agents, which were sent in trusting it.

    An assignee that came under the seal gives the task up. What else was asked still runs sealed.
    """
    if owner_of(tx, task.assignee_id) not in (None, actor.member_id, seal.agent_owner_id):
        task = assign(tx, actor, task, None)
    for run in _live_runs(tx, task):
        agent = access_agent(tx, run.agent_id)
        if run.provider is not Provider.SEALED and agent.owner_id != actor.member_id:
            change_run(tx, run, workdir=workdir_for(tx, agent, run))
    remove_seal(tx, seal)
    return task


def _live_runs(tx: Transaction, task: TaskRecord) -> list[RunRecord]:
    """List the live runs that work on a task or review it."""
    on_board = runs_where(tx, runs.c.home_id == task.home_id, runs.c.state.in_(LIVE))
    return [run for run in on_board if task_of(run) == task.id]
