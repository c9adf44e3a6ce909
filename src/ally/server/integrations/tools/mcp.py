"""Serving the agent tools over MCP.

It is stateless, so any replica can answer any request, also after a restart.
"""

import base64
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from mcp import types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from starlette.requests import HTTPConnection
from starlette.types import Message, Receive, Scope, Send

from ally import __version__
from ally.protocol.link import CALL_KEY_HEADER
from ally.server.core.errors import STORE_AWAY, Refused
from ally.server.integrations.tools.catalogue import call_tool
from ally.server.integrations.tools.tool import Picture, Tool
from ally.server.people.callers import Caller

_EXCHANGE = "ally.exchange"


@dataclass
class _Exchange:
    """What the endpoint and its handlers share for one request."""

    caller: Caller
    offered: Mapping[str, Tool]
    key: str | None
    outage: Exception | None = None


async def answer_mcp(
    caller: Caller, offered: Mapping[str, Tool], scope: Scope, receive: Receive, send: Send
) -> None:
    """Answer one request.

    An outage becomes a 503, which the daemon retries, where the SDK would pass it to the model.
    """
    key = HTTPConnection(scope).headers.get(CALL_KEY_HEADER)
    scope[_EXCHANGE] = exchange = _Exchange(caller, offered, key)

    async def unless_away(message: Message) -> None:
        if exchange.outage is None:
            await send(message)

    sessions = StreamableHTTPSessionManager(_SERVER, stateless=True, json_response=True)
    async with sessions.run():
        await sessions.handle_request(scope, receive, unless_away)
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


_SERVER = Server("ally", version=__version__, on_list_tools=_list, on_call_tool=_call)
