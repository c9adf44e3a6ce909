"""The routes that take a run's token: the MCP endpoint, and files."""

import base64
from collections.abc import Mapping
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Depends
from mcp import types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from starlette.requests import HTTPConnection, Request
from starlette.responses import FileResponse
from starlette.types import Message, Receive, Scope, Send

from ally import __version__
from ally.protocol.base import Page
from ally.protocol.link import CALL_KEY_HEADER
from ally.protocol.link.orders import FileIds
from ally.protocol.messages import Attachment
from ally.server.chat.files.download import file_response
from ally.server.chat.files.routes import FileName, receive_file
from ally.server.chat.files.store import show_file
from ally.server.chat.messages.access import access_file, readable_files
from ally.server.core.errors import STORE_AWAY, Refused
from ally.server.core.http.requests import backend_of, secret_of
from ally.server.core.http.routers import api_router
from ally.server.integrations.tools.catalogue import call_tool, tools_for
from ally.server.integrations.tools.tool import Picture, Tool
from ally.server.people.callers import Caller
from ally.server.runs.attempts import authenticate_run

_EXCHANGE = "ally.exchange"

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


@dataclass
class _Exchange:
    """What the endpoint and its handlers share for one request."""

    caller: Caller
    offered: Mapping[str, Tool]
    key: str | None
    outage: Exception | None = None


class McpEndpoint:
    """Serves the agent tools over MCP.

    It is stateless, so any replica can answer any request, also after a restart.
    """

    def __init__(self) -> None:
        server = Server("ally", version=__version__, on_list_tools=_list, on_call_tool=_call)
        self._sessions = StreamableHTTPSessionManager(server, stateless=True, json_response=True)

    def running(self) -> AbstractAsyncContextManager[None]:
        return self._sessions.run()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Answer one request.

        An outage becomes a 503, which the daemon retries, where the SDK would pass it to the model.
        """
        connection = HTTPConnection(scope)
        caller, key = await calling_run(connection), connection.headers.get(CALL_KEY_HEADER)
        scope[_EXCHANGE] = exchange = _Exchange(caller, await caller.read(tools_for), key)

        async def unless_away(message: Message) -> None:
            if exchange.outage is None:
                await send(message)

        await self._sessions.handle_request(scope, receive, unless_away)
        if exchange.outage:
            raise exchange.outage


async def _list(context: ServerRequestContext[Any], _: object) -> types.ListToolsResult:
    return types.ListToolsResult(
        tools=[
            types.Tool(
                name=tool.name,
                description=tool.description,
                input_schema=tool.schema,
                annotations=None if tool.writes else types.ToolAnnotations(read_only_hint=True),
            )
            for tool in _exchange_of(context).offered.values()
        ]
    )


async def _call(
    context: ServerRequestContext[Any], params: types.CallToolRequestParams
) -> types.CallToolResult:
    exchange = _exchange_of(context)
    try:
        result = await call_tool(
            exchange.caller, exchange.offered, params.name, params.arguments or {}, exchange.key
        )
    except STORE_AWAY as outage:
        exchange.outage = outage
        return types.CallToolResult(content=[], is_error=True)
    except Refused as refused:
        text = types.TextContent(text=f"{refused.code}: {refused.message}")
        return types.CallToolResult(content=[text], is_error=True)
    if isinstance(result, Picture):
        data = base64.b64encode(result.data).decode()
        image = types.ImageContent(data=data, mime_type=result.media_type)
        return types.CallToolResult(content=[types.TextContent(text=result.caption), image])
    return types.CallToolResult(content=[types.TextContent(text=result)])


def _exchange_of(context: ServerRequestContext[Any]) -> _Exchange:
    assert isinstance(context.request, HTTPConnection)
    exchange: _Exchange = context.request[_EXCHANGE]
    return exchange
