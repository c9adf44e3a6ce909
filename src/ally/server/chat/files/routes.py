"""The upload route. Downloads belong to messages, which decide who may have a file."""

from typing import Annotated

from fastapi import Query, Request

from ally.protocol.messages import Attachment
from ally.server.chat.files.blobs import receive_blob
from ally.server.chat.files.store import discard_blobs, record_file
from ally.server.core.errors import Refused
from ally.server.core.http.routers import api_router
from ally.server.people.callers import Caller, Writer

_RAW_BODY = {"content": {"*/*": {"schema": {"type": "string", "format": "binary"}}}}
FileName = Annotated[str, Query(min_length=1, max_length=1000)]

router = api_router("files")


@router.post("/files", openapi_extra={"requestBody": _RAW_BODY})
async def upload_file(caller: Writer, request: Request, name: FileName) -> Attachment:
    return await receive_file(caller, request, name)


async def receive_file(caller: Caller, request: Request, name: str) -> Attachment:
    await caller.identify()
    database = caller.backend.database
    blob = await receive_blob(database.settings, request.stream())
    try:
        return await caller.write(record_file, name, blob)
    except Refused:  # No row would name its content, so pruning would never find it.
        await database.write(caller.secret.workspace_id, lambda tx: discard_blobs(tx, blob.digest))
        raise
