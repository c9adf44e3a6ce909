"""Routes for one's machines and projects."""

from ally.protocol.base import Empty, Page
from ally.protocol.machines import Machine, NewMachine, NewProject, Project, RegisteredMachine
from ally.server.agents.machines import access, projects, registration
from ally.server.core.http.routers import api_router
from ally.server.people.callers import LastingPerson, Person, WorkspaceReader

router = api_router("machines")


@router.get("/machines")
async def list_machines(caller: WorkspaceReader) -> Page[Machine]:
    return await caller.read(access.list_machines)


@router.post("/machines")
async def register_machine(caller: LastingPerson, new: NewMachine) -> RegisteredMachine:
    return await caller.write(registration.register_machine, new.name)


@router.post("/machines/{machine_id}/token")
async def replace_machine_token(
    caller: LastingPerson, machine_id: str, _: Empty | None = None
) -> RegisteredMachine:
    return await caller.write(registration.replace_machine_token, machine_id)


@router.delete("/machines/{machine_id}/token", status_code=204)
async def revoke_machine_token(caller: Person, machine_id: str) -> None:
    await caller.write(registration.revoke_machine_token, machine_id)


@router.get("/projects")
async def list_projects(caller: WorkspaceReader) -> Page[Project]:
    return await caller.read(projects.list_projects)


@router.post("/projects")
async def register_project(caller: Person, new: NewProject) -> Project:
    return await caller.write(projects.register_project, new)
