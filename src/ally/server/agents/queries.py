"""Reading agents. Everyone in a workspace sees all of them; only owners change them."""

from sqlalchemy import ColumnElement, bindparam, false, func, select

from ally.protocol.agents import Agent
from ally.protocol.base import Page
from ally.server.agents.machines.tables import machines
from ally.server.agents.tables import AgentRecord, agents
from ally.server.core.errors import Forbidden, NotFound
from ally.server.core.prepared import Prepared
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.tables import members

_AGENTS = (
    select(
        agents,
        members.c.handle,
        members.c.display_name,
        members.c.owner_id,
        members.c.active,
        machines.c.name.label("machine_name"),
        machines.c.engines.label("machine_engines"),
        func.coalesce(machines.c.linked_until > bindparam("now"), false()).label("machine_online"),
    )
    .join_from(agents, members)
    .join_from(agents, machines)
    .where(members.c.workspace_id == bindparam("workspace_id"))
    .order_by(members.c.handle_key)
)
_BY_ID = Prepared(_AGENTS.where(agents.c.id == bindparam("id")))


def agents_where(
    tx: Transaction, *conditions: ColumnElement[bool], limit: int | None = None
) -> list[AgentRecord]:
    query = _AGENTS.where(*conditions).limit(limit)
    return tx.all(AgentRecord, query, now=tx.now, workspace_id=tx.workspace_id)


def access_agent(tx: Transaction, agent_id: str) -> AgentRecord:
    for agent in tx.all(AgentRecord, _BY_ID, now=tx.now, workspace_id=tx.workspace_id, id=agent_id):
        return agent
    raise NotFound("agent")


def access_own_agent(tx: Transaction, actor: Actor, agent_id: str) -> AgentRecord:
    agent = access_agent(tx, agent_id)
    if agent.owner_id != actor.member_id:
        raise Forbidden("owner_only", f"Only the owner of @{agent.handle} can do this.")
    return agent


def get_agent(tx: Transaction, actor: Actor, agent_id: str) -> Agent:
    return show_agent(access_agent(tx, agent_id), to=actor)


def list_agents(tx: Transaction, actor: Actor) -> Page[Agent]:
    return Page(items=[show_agent(agent) for agent in agents_where(tx)])


def show_agent(agent: AgentRecord, *, to: Actor | None = None) -> Agent:
    """An agent as one person sees it, or else as everyone does: without its instructions."""
    readers = (agent.owner_id, *agent.maintainer_ids)
    reads = to is not None and to.member_id in readers and to.limits.has_all_rights
    derived = {
        "state": agent.state,
        "confines_guests": agent.confines_guests,
        "instructions": agent.instructions if reads else None,
    }
    return Agent.model_validate(vars(agent) | derived)
