"""The routes that take a run's token: the MCP endpoint, and files."""

from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection, Request
from starlette.responses import FileResponse, JSONResponse, Response

from ally.protocol.base import Page
from ally.protocol.link import CALL_KEY_HEADER
from ally.protocol.link.orders import FileIds
from ally.protocol.messages import Attachment
from ally.server.chat.files.download import file_response
from ally.server.chat.files.routes import FileName, receive_file
from ally.server.chat.files.store import show_file
from ally.server.chat.messages.access import access_file, readable_files
from ally.server.core.http.requests import backend_of, secret_of
from ally.server.core.http.routers import api_router
from ally.server.integrations.tools.catalogue import tools_for
from ally.server.integrations.tools.mcp import answer_mcp
from ally.server.people.callers import Caller
from ally.server.runs.attempts import authenticate_run

router = api_router(documented=False)


async def calling_run(connection: HTTPConnection) -> Caller:
    return Caller(await backend_of(connection), secret_of(connection), authenticate_run)


CallingRun = Annotated[Caller, Depends(calling_run)]


@router.post("/attempt/files")
async def upload_file(caller: CallingRun, request: Request, name: FileName) -> Attachment:
    return await receive_file(caller, request, name)


@router.post("/attempt/files/readable")
async def list_readable_files(caller: CallingRun, asked: FileIds) -> Page[Attachment]:
    found = await caller.read(readable_files, asked.file_ids)
    return Page(items=list(map(show_file, found)), has_more=False)


@router.get("/attempt/files/{file_id}")
async def download_file(caller: CallingRun, file_id: str) -> FileResponse:
    return await file_response(
        caller.backend.database.settings, await caller.read(access_file, file_id)
    )


@router.post("/attempt/mcp")
async def serve_tools(caller: CallingRun, request: Request) -> Response:
    offered, key = await caller.read(tools_for), request.headers.get(CALL_KEY_HEADER)
    if (answer := await answer_mcp(caller, offered, await request.body(), key)) is None:
        return Response(status_code=202)
    return JSONResponse(answer)
