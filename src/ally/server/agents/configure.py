"""Creating an agent, and changing its settings."""

from typing import Any

from ally.protocol.agents import Agent, AgentChange, AgentState, MemoryReach, NewAgent, OpenTo
from ally.protocol.audit import Audited
from ally.protocol.events import AgentEvent
from ally.protocol.members import MemberKind
from ally.server.agents.machines.access import access_machine
from ally.server.agents.machines.projects import access_project_for_agent, add_project
from ally.server.agents.machines.registration import alert_machine
from ally.server.agents.queries import access_agent, access_own_agent, show_agent
from ally.server.agents.tables import AgentRecord, agents
from ally.server.core.clashes import check_expected
from ally.server.core.errors import Invalid
from ally.server.core.events.log import EVERYONE, append_event
from ally.server.core.facts import AccessNarrowed, AgentReconfigured, MaintainersChanged
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.audit import audit
from ally.server.people.profiles import change_member, create_member
from ally.server.people.queries import access_member, is_person

_CLEARABLE = {"model", "mode", "daily_token_budget", "daily_cost_budget"}
_ACCESS = (
    "visibility",
    "open_to",
    "permission",
    "trusted_ids",
    "trusts_everyone",
    "maintainer_ids",
    "memory_reach",
    "sealed",
)


def create_agent(tx: Transaction, actor: Actor, new: NewAgent) -> Agent:
    machine = access_machine(tx, actor, new.machine_id)
    member = create_member(
        tx, MemberKind.AGENT, new.handle, new.display_name, owner_id=actor.member_id
    )
    project = (
        access_project_for_agent(tx, machine.id, new.project_id)
        if new.project_id
        else add_project(tx, machine, member.handle, managed=True)
    )
    settings = new.model_dump(exclude={"handle", "display_name", "project_id"})
    state = {"activity": AgentState.IDLE, "paused": False, "stopped": False}
    settings |= {"auto_wake": True, "trusted_ids": (), "trusts_everyone": False}
    settings |= {"memory_reach": MemoryReach.EVERYWHERE, "maintainer_ids": ()}
    tx.insert(agents, {"id": member.id, "project_id": project.id, **settings, **state})
    agent = _check_consistent(access_agent(tx, member.id))
    _audit_access(tx, actor, agent.id, settings)
    append_event(tx, AgentEvent(type="agent.created", data=show_agent(agent)), EVERYONE)
    return show_agent(agent, to=actor)


def change_agent(tx: Transaction, actor: Actor, agent_id: str, change: AgentChange) -> Agent:
    agent = access_own_agent(tx, actor, agent_id)
    check_expected(change, show_agent(agent, to=actor))
    if change.display_name:
        change_member(tx, access_member(tx, agent.id), display_name=change.display_name)
    settings = change.model_dump(exclude_none=True, exclude={"display_name", "expected"})
    if change.engine not in (None, agent.engine):
        settings |= {"model": None, "paused": False}  # Both were about the other engine.
    settings |= change.model_dump(exclude_unset=True, include=_CLEARABLE)
    if change.trusted_ids is not None:
        settings["trusted_ids"] = _people(tx, change.trusted_ids)
    if change.maintainer_ids is not None:
        others = [each for each in change.maintainer_ids if each != agent.owner_id]
        settings["maintainer_ids"] = _people(tx, others)
    changed = _check_consistent(tx.change(agents, agent, **settings))
    _audit_access(
        tx, actor, agent.id, {k: v for k, v in settings.items() if v != getattr(agent, k)}
    )
    alert_machine(tx, agent.machine_id)
    announce_agent(tx, agent.id)
    other_model = (changed.engine, changed.model) != (agent.engine, agent.model)
    tx.record(AgentReconfigured(agent.id, other_model=other_model))
    if changed.maintainer_ids != agent.maintainer_ids:
        removed = frozenset(agent.maintainer_ids) - frozenset(changed.maintainer_ids)
        tx.record(MaintainersChanged(agent.id, removed))
    tx.record(AccessNarrowed())
    tx.apply_facts()  # The answer has the agent's state, which follows its runs.
    return show_agent(access_agent(tx, agent.id), to=actor)


def announce_agent(tx: Transaction, agent_id: str) -> None:
    agent = show_agent(access_agent(tx, agent_id))
    append_event(tx, AgentEvent(type="agent.updated", data=agent), EVERYONE)


def _audit_access(tx: Transaction, actor: Actor, agent_id: str, settings: dict[str, Any]) -> None:
    if access := {name: settings[name] for name in _ACCESS if name in settings}:
        audit(tx, actor.member_id, Audited.AGENT_CONFIGURED, agent_id, **access)


def _people(tx: Transaction, member_ids: list[str]) -> tuple[str, ...]:
    for member in (access_member(tx, each) for each in member_ids):
        if not is_person(member):
            raise Invalid("not_a_person", f"@{member.handle} is an agent. Name its owner instead.")
    return tuple(dict.fromkeys(member_ids))


def _check_consistent(agent: AgentRecord) -> AgentRecord:
    if agent.open_to is OpenTo.MEMBERS and not agent.public:
        raise Invalid(
            "private_agent_open",
            "A private agent cannot read what other members write, so it cannot be open to them. "
            "Make it public, or open it to its owner only.",
        )
    return agent
