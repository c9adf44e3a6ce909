"""Routes for the previews of tasks and of projects, and the one at which daemons open pipes."""

from contextlib import suppress

from fastapi import Request, WebSocket, WebSocketDisconnect
from starlette.websockets import WebSocketState

from ally.protocol.base import Empty
from ally.protocol.previews import NewPreview, PreviewLink, PreviewStatus
from ally.server.agents.machines.access import authenticate_machine
from ally.server.core.errors import STORE_AWAY, Refused
from ally.server.core.http.requests import CurrentBackend, secret_of
from ally.server.core.http.routers import api_router
from ally.server.core.http.sockets import close
from ally.server.people.callers import Caller, Person
from ally.server.tasks.previews import control, queries, visits
from ally.server.tasks.previews.access import Subject, access_preview
from ally.server.tasks.previews.gateway.ports import Gateway

router = api_router("previews")


@router.get("/tasks/{task_id}/preview")
async def get_task_preview(caller: Person, task_id: str) -> PreviewStatus:
    return await caller.read(queries.get_preview, Subject(task_id))


@router.post("/tasks/{task_id}/preview")
async def start_task_preview(
    caller: Person, task_id: str, new: NewPreview | None = None
) -> PreviewStatus:
    return await control.start_preview(caller, Subject(task_id), new.approve if new else None)


@router.delete("/tasks/{task_id}/preview")
async def stop_task_preview(caller: Person, task_id: str) -> PreviewStatus:
    return await caller.write(control.stop_preview, Subject(task_id))


@router.post("/tasks/{task_id}/preview/links")
async def link_to_task_preview(
    caller: Person, request: Request, task_id: str, _: Empty | None = None
) -> PreviewLink:
    return await _link(caller, request, Subject(task_id))


@router.get("/projects/{project_id}/preview")
async def get_project_preview(caller: Person, project_id: str) -> PreviewStatus:
    return await caller.read(queries.get_preview, Subject(project_id=project_id))


@router.post("/projects/{project_id}/preview")
async def start_project_preview(
    caller: Person, project_id: str, new: NewPreview | None = None
) -> PreviewStatus:
    subject = Subject(project_id=project_id)
    return await control.start_preview(caller, subject, new.approve if new else None)


@router.delete("/projects/{project_id}/preview")
async def stop_project_preview(caller: Person, project_id: str) -> PreviewStatus:
    return await caller.write(control.stop_preview, Subject(project_id=project_id))


@router.post("/projects/{project_id}/preview/links")
async def link_to_project_preview(
    caller: Person, request: Request, project_id: str, _: Empty | None = None
) -> PreviewLink:
    return await _link(caller, request, Subject(project_id=project_id))


@router.websocket("/link/pipes/{pipe_id}")
async def open_pipe(socket: WebSocket, backend: CurrentBackend, pipe_id: str) -> None:
    gateway: Gateway = socket.app.state.gateway
    with suppress(WebSocketDisconnect, Refused, *STORE_AWAY):
        secret = secret_of(socket)
        machine = await backend.database.read(
            secret.workspace_id, lambda tx: authenticate_machine(tx, secret)
        )
        await gateway.pipes.serve(socket, machine.id, pipe_id)
    if socket.application_state is WebSocketState.CONNECTING:
        await socket.close()  # A 403, at which a daemon dials again.
    await close(socket)


async def _link(caller: Caller, request: Request, subject: Subject) -> PreviewLink:
    """Make a link on the host by which the caller reaches Ally, once its port is open."""
    settings = caller.backend.database.settings
    # A proxy may have put the server's own address in `Host`.
    by_proxy = settings.public_url or (settings.remembered and "x-forwarded-for" in request.headers)
    ally_url = request.headers.get("origin") or (
        settings.url if by_proxy else str(request.base_url)
    )
    link = await caller.write(visits.create_link, subject, ally_url)
    gateway: Gateway = request.app.state.gateway
    await gateway.check_open(await caller.read(access_preview, subject))
    return link
