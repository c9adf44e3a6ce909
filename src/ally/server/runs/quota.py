"""Waiting for a model's quota to reset."""

from ally.protocol.agents import AgentChange
from ally.protocol.machines import ENGINE_NAMES, Engine
from ally.protocol.runs import Failure, Run, RunState
from ally.server.agents.configure import change_agent
from ally.server.agents.machines.access import load_machine
from ally.server.agents.queries import access_agent, access_own_agent
from ally.server.agents.tables import AgentRecord
from ally.server.core.errors import Conflict
from ally.server.core.phrases import annotated, local_time
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.queries import access_member
from ally.server.runs import end
from ally.server.runs.end import end_run
from ally.server.runs.notices import QUOTA_WAIT, QUOTA_WAIT_OR_SWITCH, post_run_notice
from ally.server.runs.queries import access_run, get_run, runs_where
from ally.server.runs.states import change_run, requeue_run
from ally.server.runs.tables import RunRecord, runs

MOST_WAITS = 5


def wait_for_quota(tx: Transaction, run: RunRecord, seconds: float) -> None:
    """Hold a run until its quota resets.

    After several waits it fails, in case the provider's reset times keep proving wrong.
    """
    if run.quota_waits >= MOST_WAITS:
        end_run(tx, run.id, end.failed(Failure.QUOTA_EXHAUSTED))
        return
    until = tx.later(seconds)
    if run.quota_waits == 0:
        reader = access_member(tx, run.originator_id)
        language, zone = reader.language, reader.timezone
        others = other_engines(tx, access_agent(tx, run.agent_id))
        post_run_notice(
            tx,
            run,
            QUOTA_WAIT,
            QUOTA_WAIT_OR_SWITCH if others else None,
            until=annotated(language, local_time(language, until, zone), [zone]),
            others=" / ".join(ENGINE_NAMES[each] for each in others),
        )
    waits = run.quota_waits + 1
    change_run(tx, run, state=RunState.WAITING_FOR_QUOTA, not_before=until, quota_waits=waits)


def continue_on_engine(tx: Transaction, actor: Actor, run_id: str, engine: Engine) -> Run:
    """Move the agent of a run that waits for its quota to another engine."""
    run = access_run(tx, actor, run_id)
    agent = access_own_agent(tx, actor, run.agent_id)
    if run.state is not RunState.WAITING_FOR_QUOTA:
        raise Conflict("not_waiting", "That run is not waiting for a quota.")
    if engine not in other_engines(tx, agent):
        raise Conflict(
            "engine_unavailable",
            f"{ENGINE_NAMES[engine]} is not another logged-in engine on {agent.machine_name}.",
        )
    change_agent(tx, actor, agent.id, AgentChange(engine=engine))
    return get_run(tx, actor, run.id)


def end_quota_waits(tx: Transaction, agent: AgentRecord) -> None:
    """Queue an agent's runs again that wait for a quota which it no longer uses."""
    waiting = runs.c.state == RunState.WAITING_FOR_QUOTA
    for run in runs_where(tx, runs.c.agent_id == agent.id, waiting):
        requeue_run(tx, run, quota_waits=0)


def other_engines(tx: Transaction, agent: AgentRecord) -> list[Engine]:
    """List the other engines on the agent's machine that could take over."""
    found = load_machine(tx, agent.machine_id).engines
    return [e.engine for e in found if e.engine is not agent.engine and e.logged_in is not False]
