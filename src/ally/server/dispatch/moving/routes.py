"""The route that moves an agent."""

from ally.protocol.agents import Agent, AgentMove
from ally.server.core.http.routers import api_router
from ally.server.dispatch.moving import move
from ally.server.people.callers import Person

router = api_router("agents")


@router.post("/agents/{agent_id}/move")
async def move_agent(caller: Person, agent_id: str, to: AgentMove) -> Agent:
    return await caller.write(move.move_agent, agent_id, to)
