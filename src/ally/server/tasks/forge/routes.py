"""Routes for a project's forge, imports, pull requests and withheld texts."""

from ally.protocol.base import Empty, Page
from ally.protocol.forge_actions import (
    ForgeChange,
    Imported,
    NewImport,
    NewRelease,
    ProjectForge,
    PullChange,
)
from ally.protocol.messages import Message
from ally.protocol.tasks import TaskDetail
from ally.protocol.workdirs import Branch
from ally.server.core.http.routers import api_router
from ally.server.people.callers import Participant, Person, Reader
from ally.server.tasks.detail import with_detail
from ally.server.tasks.forge import choices, intake, release

router = api_router("forges")


@router.get("/projects/{project_id}/forge")
async def get_forge(caller: Person, project_id: str) -> ProjectForge:
    return await choices.get_forge(caller, project_id)


@router.patch("/projects/{project_id}/forge")
async def change_forge(caller: Person, project_id: str, change: ForgeChange) -> ProjectForge:
    return await choices.change_forge(caller, project_id, change)


@router.patch("/branches/{branch_id}/pull")
async def change_pull(caller: Participant, branch_id: str, change: PullChange) -> Branch:
    return await caller.write(choices.change_pull_of, branch_id, change)


@router.post("/conversations/{conversation_id}/imports")
async def import_task(caller: Person, conversation_id: str, new: NewImport) -> Imported:
    return await intake.import_task(caller, conversation_id, new)


@router.get("/tasks/{task_id}/withheld")
async def list_withheld(caller: Reader, task_id: str) -> Page[Message]:
    return await caller.read(release.list_withheld, task_id)


@router.post("/messages/{message_id}/release")
async def release_text(
    caller: Participant, message_id: str, new: NewRelease | None = None
) -> Message:
    return await caller.write(release.release_text, message_id, new or NewRelease())


@router.post("/messages/{message_id}/sealed-reading")
async def read_under_seal(
    caller: Participant, message_id: str, _: Empty | None = None
) -> TaskDetail:
    return await caller.write(with_detail(release.read_under_seal), message_id)
