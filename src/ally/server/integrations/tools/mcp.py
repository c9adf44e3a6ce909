"""Serving the agent tools over MCP: one JSON-RPC request to one HTTP request.

It is stateless, so any replica can answer any request, also after a restart. MCP's SDK would add
22 MiB to every server for these four methods, so the tests hold them to its client instead.
"""

import base64
import json
from collections.abc import Mapping
from typing import Any, Literal

import structlog
from pydantic import BaseModel, ValidationError

from ally import __version__
from ally.server.core.errors import STORE_AWAY, Refused, describe_problems
from ally.server.integrations.tools.catalogue import call_tool
from ally.server.integrations.tools.tool import Picture, Tool
from ally.server.people.callers import Caller

log = structlog.get_logger(__name__)

# Those that begin with a greeting. A client of a later one falls back on it.
REVISIONS = ("2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25")
INVALID_REQUEST, METHOD_NOT_FOUND, INVALID_PARAMS, INTERNAL_ERROR = -32600, -32601, -32602, -32603

Json = dict[str, Any]
Offered = Mapping[str, Tool]


class _Request(BaseModel):
    jsonrpc: Literal["2.0"]
    id: int | str | None = None
    method: str
    params: Json | None = None


class _Call(BaseModel):
    name: str
    arguments: Json | None = None


async def answer_mcp(caller: Caller, offered: Offered, body: bytes, key: str | None) -> Json | None:
    """Answer a request. A notification has no answer.

    An outage of the database is raised and becomes a 503, which the daemon retries, so the model
    never sees it.
    """
    try:
        # Pydantic's parser refuses half of a surrogate pair, and the call would get no answer.
        request = _Request.model_validate(json.loads(body))
    except (ValueError, RecursionError):
        return {"jsonrpc": "2.0", "id": None, **_error(INVALID_REQUEST, "This is not JSON-RPC.")}
    if request.id is None:
        return None
    return {"jsonrpc": "2.0", "id": request.id, **await _outcome(caller, offered, request, key)}


async def _outcome(caller: Caller, offered: Offered, request: _Request, key: str | None) -> Json:
    params = request.params or {}
    match request.method:
        case "initialize":
            return {"result": _greeting(params.get("protocolVersion"))}
        case "ping":
            return {"result": {}}
        case "tools/list":
            return {"result": {"tools": [_described(each) for each in offered.values()]}}
        case "tools/call":
            return await _answer_call(caller, offered, params, key)
    return _error(METHOD_NOT_FOUND, "Method not found")


def _greeting(wanted: object) -> Json:
    return {
        "protocolVersion": wanted if wanted in REVISIONS else REVISIONS[-1],
        "capabilities": {"tools": {"listChanged": False}},
        "serverInfo": {"name": "ally", "version": __version__},
    }


def _described(tool: Tool) -> Json:
    hints = {} if tool.writes else {"annotations": {"readOnlyHint": True}}
    return {"name": tool.name, "description": tool.description, "inputSchema": tool.schema, **hints}


async def _answer_call(caller: Caller, offered: Offered, params: Json, key: str | None) -> Json:
    try:
        call = _Call.model_validate(params)
    except ValidationError as invalid:
        return _error(INVALID_PARAMS, describe_problems(invalid.errors()))
    try:
        return {"result": await _called(caller, offered, call, key)}
    except STORE_AWAY:
        raise
    except Exception:  # The model can go on without this call, but not without an answer.
        log.exception("a tool failed", tool=call.name)
        return _error(INTERNAL_ERROR, "The tool failed. The server's log says why.")


async def _called(caller: Caller, offered: Offered, call: _Call, key: str | None) -> Json:
    try:
        result = await call_tool(caller, offered, call.name, call.arguments or {}, key)
    except Refused as refused:
        return {"content": [_text(f"{refused.code}: {refused.message}")], "isError": True}
    if isinstance(result, Picture):
        data = base64.b64encode(result.data).decode()
        image = {"type": "image", "data": data, "mimeType": result.media_type}
        return {"content": [_text(result.caption), image], "isError": False}
    return {"content": [_text(result)], "isError": False}


def _text(words: str) -> Json:
    return {"type": "text", "text": words}


def _error(code: int, message: str) -> Json:
    return {"error": {"code": code, "message": message}}
