"""Moving an agent, with the runs that wait for it.

Its conversations, tasks and triggers name only the agent, and so follow by themselves. Each of its
sessions is bound to a workdir, and gives way to a summary at its next run.
"""

from ally.protocol.agents import Agent, AgentMove
from ally.protocol.audit import Audited
from ally.protocol.runs import Purpose
from ally.server.agents.configure import announce_agent
from ally.server.agents.machines.access import access_machine
from ally.server.agents.machines.projects import (
    access_project,
    access_project_for_agent,
    add_project,
    project_folder,
)
from ally.server.agents.queries import access_agent, access_own_agent, show_agent
from ally.server.agents.tables import AgentRecord, agents
from ally.server.core.errors import Conflict
from ally.server.core.facts import AccessNarrowed, AgentReconfigured
from ally.server.core.transaction import Transaction
from ally.server.dispatch.moving.work import check_work_follows, hand_work_over
from ally.server.dispatch.run_updates import release_attempts
from ally.server.people.actors import Actor
from ally.server.people.audit import audit
from ally.server.runs import end
from ally.server.runs.attempts import open_attempts
from ally.server.runs.end import end_run
from ally.server.runs.queries import runs_where
from ally.server.runs.sessions.tables import sessions
from ally.server.runs.states import change_run
from ally.server.runs.tables import LIVE, runs


def move_agent(tx: Transaction, actor: Actor, agent_id: str, to: AgentMove) -> Agent:
    """Give an agent another project. Moving it to where it is changes nothing."""
    agent = access_own_agent(tx, actor, agent_id)
    machine = access_machine(tx, actor, to.machine_id)
    project = (
        access_project_for_agent(tx, machine.id, to.project_id)
        if to.project_id
        else add_project(tx, machine, agent.handle, managed=True)
    )
    if project.id == agent.project_id:
        return show_agent(agent)
    _check_not_at_work(tx, agent)
    if not to.confirm:
        check_work_follows(tx, agent, project)
    release_attempts(tx, runs.c.agent_id == agent.id)
    _bind_sessions(tx, agent)
    # A pause and a quota are about the login on the machine that it leaves.
    leaves = machine.id != agent.machine_id
    place = {"machine_id": machine.id, "project_id": project.id}
    _take_runs_along(tx, tx.change(agents, agent, **place, paused=agent.paused and not leaves))
    hand_work_over(tx, agent, project)
    audit(tx, actor.member_id, Audited.AGENT_CONFIGURED, agent.id, **place)
    announce_agent(tx, agent.id)
    tx.record(AgentReconfigured(agent.id, other_model=leaves))
    tx.record(AccessNarrowed())
    tx.apply_facts()  # The answer has the agent's state, which follows its runs.
    return show_agent(access_agent(tx, agent.id))


def _check_not_at_work(tx: Transaction, agent: AgentRecord) -> None:
    """Refuse while an engine may be working. A machine that is away ends its own with the lease."""
    for attempt in open_attempts(tx, runs.c.agent_id == agent.id):
        if agent.machine_online or attempt.lease_until > tx.now:
            raise Conflict(
                "agent_at_work",
                f"@{agent.handle} is at work on {agent.machine_name}. Wait for that, or stop the "
                "agent first: its runs then go on in the new place once you start it.",
            )


def _bind_sessions(tx: Transaction, agent: AgentRecord) -> None:
    """Tie the sessions that began in a terminal to the project that they began in."""
    folder = project_folder(access_project(tx, agent.machine_id, agent.project_id))
    unbound = sessions.c.workdir.is_(None), sessions.c.engine_session_id.is_not(None)
    tx.execute(sessions.update().filter_by(agent_id=agent.id).where(*unbound), workdir=folder)


def _take_runs_along(tx: Transaction, moved: AgentRecord) -> None:
    """Queue its runs in the new place. A digest was of the project that it has left."""
    for run in runs_where(tx, runs.c.agent_id == moved.id, runs.c.state.in_(LIVE)):
        if run.purpose is Purpose.DIGEST:
            end_run(tx, run.id, end.DROPPED)
        else:
            change_run(tx, run, machine_id=moved.machine_id, workdir=None, waits_for=None)
