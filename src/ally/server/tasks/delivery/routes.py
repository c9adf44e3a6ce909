"""Routes for branches, and the two by which machines pass bundles."""

import asyncio
from typing import Annotated

from fastapi import Query, Request
from starlette.responses import FileResponse

from ally.protocol.base import Empty, Page
from ally.protocol.workdirs import (
    Approving,
    AtHead,
    Branch,
    CheckWithLog,
    CommitId,
    Delivered,
    Diff,
    NewMerge,
    NewPush,
)
from ally.server.agents.machines.access import authenticate_machine
from ally.server.chat.files.blobs import blob_path, receive_blob
from ally.server.core.http.requests import CurrentBackend, secret_of
from ally.server.core.http.routers import api_router
from ally.server.people.callers import Participant, Reader
from ally.server.tasks.branches import bundles
from ally.server.tasks.delivery import access, checks, discard, merge, push, resolve

router = api_router("branches")


@router.get("/tasks/{task_id}/branches")
async def list_branches(caller: Reader, task_id: str) -> Page[Branch]:
    return await caller.read(access.list_branches, task_id)


@router.get("/branches/{branch_id}")
async def get_branch(caller: Reader, branch_id: str) -> Branch:
    return await caller.read(access.get_branch, branch_id)


@router.get("/branches/{branch_id}/diff")
async def get_diff(caller: Reader, branch_id: str) -> Diff:
    return await caller.read(access.get_diff, branch_id)


@router.get("/branches/{branch_id}/check")
async def get_check(caller: Reader, branch_id: str) -> CheckWithLog:
    return await caller.read(checks.get_check, branch_id)


@router.post("/branches/{branch_id}/check")
async def run_check(caller: Participant, branch_id: str, new: Approving | None = None) -> Branch:
    return await caller.write(checks.run_check, branch_id, new or Approving())


@router.post("/branches/{branch_id}/merge")
async def merge_branch(
    caller: Participant, branch_id: str, new: NewMerge | None = None
) -> Delivered:
    return await merge.merge_branch(caller, branch_id, new or NewMerge())


@router.post("/branches/{branch_id}/push")
async def push_branch(caller: Participant, branch_id: str, new: NewPush | None = None) -> Delivered:
    return await push.push_branch(caller, branch_id, new or NewPush())


@router.post("/branches/{branch_id}/resolve")
async def resolve_branch(caller: Participant, branch_id: str, _: Empty | None = None) -> Delivered:
    return await resolve.resolve_branch(caller, branch_id)


@router.post("/branches/{branch_id}/discard")
async def discard_branch(caller: Participant, branch_id: str, new: AtHead | None = None) -> Branch:
    return await caller.write(discard.discard_branch, branch_id, new or AtHead())


@router.put("/link/bundles/{branch_id}", status_code=204, include_in_schema=False)
async def put_bundle(
    backend: CurrentBackend, request: Request, branch_id: str, head: Annotated[CommitId, Query()]
) -> None:
    database, secret = backend.database, secret_of(request)
    await database.read(
        secret.workspace_id,
        lambda tx: bundles.access_own_branch(tx, authenticate_machine(tx, secret), branch_id),
    )
    digest = (await receive_blob(database.settings, request.stream())).digest
    await database.write(
        secret.workspace_id,
        lambda tx: bundles.store_bundle(
            tx, authenticate_machine(tx, secret), branch_id, head, digest
        ),
    )


@router.get("/link/bundles/{branch_id}", include_in_schema=False)
async def get_bundle(backend: CurrentBackend, request: Request, branch_id: str) -> FileResponse:
    database, secret = backend.database, secret_of(request)
    digest = await database.read(
        secret.workspace_id,
        lambda tx: bundles.access_bundle(tx, authenticate_machine(tx, secret), branch_id),
    )
    return FileResponse(await asyncio.to_thread(blob_path, database.settings, digest))
