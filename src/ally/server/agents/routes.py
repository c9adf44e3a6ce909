"""Routes for agents."""

from ally.protocol.agents import Agent, AgentChange, NewAgent
from ally.protocol.base import Empty, Page
from ally.protocol.extensions import ExtensionNames
from ally.server.agents import configure, extensions, queries, state
from ally.server.core.http.routers import api_router
from ally.server.people.callers import Person, Reader

router = api_router("agents")


@router.get("/agents")
async def list_agents(caller: Reader) -> Page[Agent]:
    return await caller.read(queries.list_agents)


@router.post("/agents")
async def create_agent(caller: Person, new: NewAgent) -> Agent:
    return await caller.write(configure.create_agent, new)


@router.get("/agents/{agent_id}")
async def get_agent(caller: Reader, agent_id: str) -> Agent:
    return await caller.read(queries.get_agent, agent_id)


@router.get("/agents/{agent_id}/extensions")
async def list_extensions(caller: Person, agent_id: str) -> ExtensionNames:
    return await extensions.list_extensions(caller, agent_id)


@router.post("/agents/{agent_id}/resume")
async def resume_agent(caller: Person, agent_id: str, _: Empty | None = None) -> Agent:
    return await caller.write(state.resume_agent, agent_id)


@router.patch("/agents/{agent_id}")
async def change_agent(caller: Person, agent_id: str, change: AgentChange) -> Agent:
    return await caller.write(configure.change_agent, agent_id, change)
