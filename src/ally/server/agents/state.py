"""Changing an agent's state. It goes out as a signal, and is kept out of the event log."""

from ally.protocol.agents import Agent, AgentState
from ally.protocol.events import AgentPresence, AgentSignal
from ally.server.agents.machines.registration import alert_machine
from ally.server.agents.queries import access_own_agent, show_agent
from ally.server.agents.tables import AgentRecord, agents
from ally.server.core.events.log import EVERYONE, send_signal
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor


def resume_agent(tx: Transaction, actor: Actor, agent_id: str) -> Agent:
    return show_agent(set_paused(tx, access_own_agent(tx, actor, agent_id), False))


def set_paused(tx: Transaction, agent: AgentRecord, paused: bool) -> AgentRecord:
    """Pause or resume an agent. A paused agent's runs stay queued."""
    alert_machine(tx, agent.machine_id)
    return _signal(tx, tx.change(agents, agent, paused=paused))


def set_activity(tx: Transaction, agent: AgentRecord, activity: AgentState) -> None:
    if activity is not agent.activity:
        _signal(tx, tx.change(agents, agent, activity=activity))


def _signal(tx: Transaction, agent: AgentRecord) -> AgentRecord:
    send_signal(tx, AgentSignal(data=AgentPresence(agent_id=agent.id, state=agent.state)), EVERYONE)
    return agent
