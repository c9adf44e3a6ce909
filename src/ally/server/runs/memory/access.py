"""A project's memory is its owner's alone to read and change."""

from dataclasses import dataclass

from ally.protocol.errands import ChangeMemory, Reply, ToMemory
from ally.protocol.memory import MemoryChange
from ally.protocol.workdirs import Selector
from ally.server.agents.errands.send import run_errand
from ally.server.agents.machines.projects import access_own_project, project_folder
from ally.server.people.callers import Caller, Person


@dataclass(frozen=True)
class ProjectMemory:
    """Whoever holds one has been granted access."""

    caller: Caller
    machine_id: str
    workdir: Selector

    async def ask(self, kind: type[ToMemory[Reply]], **fields: object) -> Reply:
        request = kind.model_validate({"workdir": self.workdir, **fields})
        return await run_errand(self.caller, self.machine_id, request)

    async def change(self, **fields: object) -> MemoryChange:
        return await self.ask(ChangeMemory, **fields)


async def access_memory(caller: Person, project_id: str) -> ProjectMemory:
    project = await caller.read(access_own_project, project_id)
    return ProjectMemory(caller, project.machine_id, project_folder(project))
