"""Access to a project's memory, which only its owner can read and change."""

from dataclasses import dataclass
from typing import TypedDict, Unpack

from ally.protocol.errands import Reply
from ally.protocol.errands.memory import ChangeMemory, ToMemory
from ally.protocol.memory import MemoryChange
from ally.protocol.workdirs import Selector
from ally.server.agents.errands.send import run_errand
from ally.server.agents.machines.projects import access_own_project, project_folder
from ally.server.people.callers import Caller, Person


class MemoryChangeFields(TypedDict, total=False):
    """The fields of `ChangeMemory`, less its workdir."""

    forget: str | None
    remember: str | None
    subject: str | None
    run_id: str
    readable_homes: list[str] | None


@dataclass(frozen=True)
class ProjectMemory:
    """Sends requests about one project's memory. Access has been checked by whoever made it."""

    caller: Caller
    machine_id: str
    workdir: Selector

    async def ask(self, kind: type[ToMemory[Reply]], **fields: object) -> Reply:
        request = kind.model_validate({"workdir": self.workdir, **fields})
        return await run_errand(self.caller, self.machine_id, request)

    async def change(self, **fields: Unpack[MemoryChangeFields]) -> MemoryChange:
        return await self.ask(ChangeMemory, **fields)


async def access_memory(caller: Person, project_id: str) -> ProjectMemory:
    project = await caller.read(access_own_project, project_id)
    return ProjectMemory(caller, project.machine_id, project_folder(project))
