"""Stopping runs: because a person asks, or because their agent or machine no longer can go on."""

from ally.protocol.messages import OutsideSource
from ally.protocol.runs import Run, RunState
from ally.server.agents.queries import access_agent
from ally.server.agents.tables import AgentRecord
from ally.server.core.errors import Forbidden
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.queries import access_member
from ally.server.people.scopes import out_of_scope
from ally.server.runs import end
from ally.server.runs.approvals import drop_approvals
from ally.server.runs.end import end_run
from ally.server.runs.maintainers import maintainers_of
from ally.server.runs.queries import access_run, runs_where, show_run
from ally.server.runs.states import requeue_run
from ally.server.runs.tables import EXECUTING, RunRecord, runs


def cancel_run(tx: Transaction, actor: Actor, run_id: str) -> Run:
    """Stop a run for good. Cancelling one that has ended changes nothing."""
    run = access_run(tx, actor, run_id)
    agent = access_agent(tx, run.agent_id)
    if actor.member_id not in (run.originator_id, agent.owner_id, *maintainers_of(agent, run)):
        raise Forbidden(
            "not_yours", "Only the agent's owner, a maintainer or whoever asked can stop a run."
        )
    own = run.originator_id == actor.member_id and run.lineage.comes_from(OutsideSource.TOKEN)
    if not (actor.limits.is_full or own):
        raise out_of_scope("stops only runs that a token started", "with `full`")
    return show_run(end_run(tx, run.id, end.stopped_by(access_member(tx, actor.member_id).handle)))


def interrupt_run(tx: Transaction, run: RunRecord) -> None:
    """Stop a run's engine, and queue the run again. A result that is on its way still counts."""
    drop_approvals(tx, run)
    requeue_run(tx, run)


def interrupt_runs_of(tx: Transaction, agent: AgentRecord) -> None:
    for run in runs_where(tx, runs.c.agent_id == agent.id, runs.c.state.in_(EXECUTING)):
        interrupt_run(tx, run)


def interrupt_if_stopped(tx: Transaction, agent: AgentRecord) -> None:
    if agent.stopped:
        interrupt_runs_of(tx, agent)


def drop_broadcasts(tx: Transaction, machine_id: str) -> None:
    """End the broadcasts that wait for a machine whose link has ended. Their deliveries show it."""
    waiting = (runs.c.state == RunState.QUEUED, runs.c.best_effort, runs.c.started_at.is_(None))
    for run in runs_where(tx, *waiting, runs.c.machine_id == machine_id):
        end_run(tx, run.id, end.MISSED)
