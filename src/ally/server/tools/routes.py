"""The two things that a run's token opens: the MCP endpoint, and files."""

import base64
from contextlib import AbstractAsyncContextManager
from typing import Annotated, Any

from fastapi import Depends
from mcp import types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from starlette.requests import HTTPConnection, Request
from starlette.responses import FileResponse
from starlette.types import Receive, Scope, Send

from ally import __version__
from ally.protocol.link import CALL_KEY_HEADER
from ally.protocol.messages import Attachment
from ally.server.core.errors import Refused
from ally.server.core.requests import backend_of, secret_of
from ally.server.core.routers import api_router
from ally.server.files.download import file_response
from ally.server.files.routes import FileName, receive_file
from ally.server.members.callers import Caller
from ally.server.messages.access import access_file
from ally.server.runs.attempts import authenticate_run
from ally.server.tools.catalogue import call_tool, tools_for
from ally.server.tools.tool import Picture

_OFFERED = "ally.tools"

router = api_router(documented=False)


async def calling_run(connection: HTTPConnection) -> Caller:
    return Caller(await backend_of(connection), secret_of(connection), authenticate_run)


AtWork = Annotated[Caller, Depends(calling_run)]


@router.post("/attempt/files")
async def upload_file(caller: AtWork, request: Request, name: FileName) -> Attachment:
    return await receive_file(caller, request, name)


@router.get("/attempt/files/{file_id}")
async def download_file(caller: AtWork, file_id: str) -> FileResponse:
    return await file_response(
        caller.backend.database.settings, await caller.read(access_file, file_id)
    )


class McpEndpoint:
    """Stateless: each request stands alone, so any server can answer it, also after a restart."""

    def __init__(self) -> None:
        server = Server("ally", version=__version__, on_list_tools=_list, on_call_tool=_call)
        self._sessions = StreamableHTTPSessionManager(server, stateless=True, json_response=True)

    def running(self) -> AbstractAsyncContextManager[None]:
        return self._sessions.run()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope[_OFFERED] = await (await calling_run(HTTPConnection(scope))).read(tools_for)
        await self._sessions.handle_request(scope, receive, send)


async def _list(context: ServerRequestContext[Any], _: object) -> types.ListToolsResult:
    return types.ListToolsResult(
        tools=[
            types.Tool(
                name=tool.name,
                description=tool.description,
                input_schema=tool.schema,
                annotations=None if tool.writes else types.ToolAnnotations(read_only_hint=True),
            )
            for tool in _request_of(context)[_OFFERED].values()
        ]
    )


async def _call(
    context: ServerRequestContext[Any], params: types.CallToolRequestParams
) -> types.CallToolResult:
    request = _request_of(context)
    caller, key = await calling_run(request), request.headers.get(CALL_KEY_HEADER)
    try:
        result = await call_tool(
            caller, request[_OFFERED], params.name, params.arguments or {}, key
        )
    except Refused as refused:
        text = types.TextContent(text=f"{refused.code}: {refused.message}")
        return types.CallToolResult(content=[text], is_error=True)
    if isinstance(result, Picture):
        data = base64.b64encode(result.data).decode()
        image = types.ImageContent(data=data, mime_type=result.media_type)
        return types.CallToolResult(content=[image])
    return types.CallToolResult(content=[types.TextContent(text=result)])


def _request_of(context: ServerRequestContext[Any]) -> HTTPConnection:
    assert isinstance(context.request, HTTPConnection)
    return context.request
