"""Routes for removing and restoring a project."""

from typing import Annotated

from fastapi import Query

from ally.protocol.machines import Project, ProjectRemoval, ProjectRestoration
from ally.server.core.http.routers import api_router
from ally.server.people.callers import Person
from ally.server.tasks.removal import projects

router = api_router("machines")


@router.delete("/projects/{project_id}", status_code=204)
async def remove_project(
    caller: Person, project_id: str, asked: Annotated[ProjectRemoval, Query()]
) -> None:
    await caller.write(projects.remove_project, project_id, asked)


@router.post("/projects/{project_id}/restore")
async def restore_project(caller: Person, project_id: str, asked: ProjectRestoration) -> Project:
    return await caller.write(projects.restore_project, project_id, asked)
