"""Serving the agent tools over MCP: one JSON-RPC request to one HTTP request.

It is stateless, so any replica can answer any request, also after a restart. Only the SDK's wire
types are used, since its server would add 16 MiB to every Ally for these four methods.
"""

import base64
from collections.abc import Mapping
from typing import Any

import mcp_types as types
from mcp_types.version import HANDSHAKE_PROTOCOL_VERSIONS, LATEST_HANDSHAKE_VERSION
from pydantic import ValidationError

from ally import __version__
from ally.server.core.errors import Refused, describe_problems
from ally.server.integrations.tools.catalogue import call_tool
from ally.server.integrations.tools.tool import Picture, Tool
from ally.server.people.callers import Caller

# Only the revisions with no handshake have these. Their clients fall back on one that has.
_LATER_FIELDS = {"result_type", "ttl_ms", "cache_scope"}

Offered = Mapping[str, Tool]


async def answer_mcp(
    caller: Caller, offered: Offered, body: bytes, key: str | None
) -> types.JSONRPCResponse | types.JSONRPCError | None:
    """Answer a request. A notification has no answer.

    An outage is raised and becomes a 503, which the daemon retries, so the model never sees it.
    """
    try:
        request = types.jsonrpc_message_adapter.validate_json(body)
    except ValidationError:
        problem = types.ErrorData(code=types.INVALID_REQUEST, message="This is not JSON-RPC.")
        return types.JSONRPCError(jsonrpc="2.0", id=None, error=problem)
    if not isinstance(request, types.JSONRPCRequest):
        return None
    result = await _result(caller, offered, request, key)
    if isinstance(result, types.ErrorData):
        return types.JSONRPCError(jsonrpc="2.0", id=request.id, error=result)
    fields = result.model_dump(mode="json", by_alias=True, exclude_none=True, exclude=_LATER_FIELDS)
    return types.JSONRPCResponse(jsonrpc="2.0", id=request.id, result=fields)


async def _result(
    caller: Caller, offered: Offered, request: types.JSONRPCRequest, key: str | None
) -> types.Result | types.ErrorData:
    params = request.params or {}
    match request.method:
        case "initialize":
            return _greeting(params.get("protocolVersion"))
        case "ping":
            return types.EmptyResult()
        case "tools/list":
            return types.ListToolsResult(tools=[_described(each) for each in offered.values()])
        case "tools/call":
            return await _call(caller, offered, params, key)
    return types.ErrorData(code=types.METHOD_NOT_FOUND, message="Method not found")


def _greeting(wanted: object) -> types.InitializeResult:
    is_known = isinstance(wanted, str) and wanted in HANDSHAKE_PROTOCOL_VERSIONS
    return types.InitializeResult(
        protocol_version=str(wanted) if is_known else LATEST_HANDSHAKE_VERSION,
        capabilities=types.ServerCapabilities(tools=types.ToolsCapability(list_changed=False)),
        server_info=types.Implementation(name="ally", version=__version__),
    )


def _described(tool: Tool) -> types.Tool:
    return types.Tool(
        name=tool.name,
        description=tool.description,
        input_schema=tool.schema,
        annotations=None if tool.writes else types.ToolAnnotations(read_only_hint=True),
    )


async def _call(
    caller: Caller, offered: Offered, params: dict[str, Any], key: str | None
) -> types.CallToolResult | types.ErrorData:
    try:
        call = types.CallToolRequestParams.model_validate(params)
    except ValidationError as invalid:
        problems = describe_problems(invalid.errors())
        return types.ErrorData(code=types.INVALID_PARAMS, message=problems)
    try:
        result = await call_tool(caller, offered, call.name, call.arguments or {}, key)
    except Refused as refused:
        text = types.TextContent(text=f"{refused.code}: {refused.message}")
        return types.CallToolResult(content=[text], is_error=True)
    if isinstance(result, Picture):
        data = base64.b64encode(result.data).decode()
        image = types.ImageContent(data=data, mime_type=result.media_type)
        return types.CallToolResult(content=[types.TextContent(text=result.caption), image])
    return types.CallToolResult(content=[types.TextContent(text=result)])
