"""Changes to an agent that reach its runs."""

from ally.protocol.agents import Agent, AgentChange
from ally.protocol.machines import ENGINE_NAMES
from ally.protocol.runs import Continuation, Run, RunState
from ally.server.agents import configure
from ally.server.agents.queries import access_agent, access_own_agent, get_agent
from ally.server.core.errors import Conflict
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.runs.queries import access_run, get_run, runs_where
from ally.server.runs.quota import other_engines
from ally.server.runs.states import requeue_run
from ally.server.runs.stop import interrupt_run
from ally.server.runs.tables import EXECUTING, LIVE, runs
from ally.server.runs.usage import hold_to_budget


def change_agent(tx: Transaction, actor: Actor, agent_id: str, change: AgentChange) -> Agent:
    """Stopping it interrupts its work. Another engine or model has another quota."""
    before = access_own_agent(tx, actor, agent_id)
    agent = configure.change_agent(tx, actor, agent_id, change)
    moved = (agent.engine, agent.model) != (before.engine, before.model)
    for run in runs_where(tx, runs.c.agent_id == agent.id, runs.c.state.in_(LIVE)):
        if agent.stopped and run.state in EXECUTING:
            interrupt_run(tx, run)
        elif moved and run.state is RunState.WAITING_FOR_QUOTA:
            requeue_run(tx, run, quota_waits=0)
    hold_to_budget(tx, access_agent(tx, agent.id))
    return get_agent(tx, actor, agent.id)


def continue_run(tx: Transaction, actor: Actor, run_id: str, on: Continuation) -> Run:
    run = access_run(tx, actor, run_id)
    agent = access_own_agent(tx, actor, run.agent_id)
    if run.state is not RunState.WAITING_FOR_QUOTA:
        raise Conflict("not_waiting", "That run is not waiting for a quota.")
    if on.engine not in other_engines(tx, agent):
        raise Conflict(
            "engine_unavailable",
            f"{ENGINE_NAMES[on.engine]} is not another logged-in engine on {agent.machine_name}.",
        )
    change_agent(tx, actor, agent.id, AgentChange(engine=on.engine))
    return get_run(tx, actor, run.id)
