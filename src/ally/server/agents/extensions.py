"""Asking an agent's machine for the names of its skills, MCP servers and secrets."""

from ally.protocol.errands.projects import ListExtensions
from ally.protocol.extensions import ExtensionNames
from ally.server.agents.errands.send import run_errand
from ally.server.agents.machines.projects import access_own_project, project_folder
from ally.server.agents.queries import access_own_agent
from ally.server.people.callers import Caller


async def list_extensions(caller: Caller, agent_id: str) -> ExtensionNames:
    agent = await caller.read(access_own_agent, agent_id)
    project = await caller.read(access_own_project, agent.project_id)
    request = ListExtensions(workdir=project_folder(project), agent_id=agent.id)
    return await run_errand(caller, project.machine_id, request)
