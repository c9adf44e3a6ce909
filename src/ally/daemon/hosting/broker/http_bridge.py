"""A program that offers a remote MCP server on stdio, so that no engine holds its headers."""

import os
import sys
from contextlib import AsyncExitStack
from typing import Any

import anyio
import httpx2
from mcp.client.sse import sse_client
from mcp.client.streamable_http import streamable_http_client
from mcp.server.stdio import stdio_server
from mcp.shared.message import SessionMessage
from mcp.types import METHOD_NOT_FOUND, ErrorData, JSONRPCError, JSONRPCRequest, JSONRPCResponse

from ally.daemon.extensions.mcp_servers import McpServer

CONNECT_SECONDS = 30
IDLE_SECONDS = 24 * 3600


async def main(server: McpServer) -> None:
    async with AsyncExitStack() as stack:
        requests, replies = await stack.enter_async_context(stdio_server())
        timeout = httpx2.Timeout(CONNECT_SECONDS, read=IDLE_SECONDS)
        http = httpx2.AsyncClient(headers=server.headers, timeout=timeout)
        await stack.enter_async_context(http)
        transport = (
            sse_client(
                server.url, server.headers, sse_read_timeout=IDLE_SECONDS, max_sse_event_size=None
            )
            if server.sse
            else streamable_http_client(
                server.url,
                http_client=http,
                max_sse_event_size=None,
                keep_open_on_network_error=True,
            )
        )
        answers, calls = await stack.enter_async_context(transport)
        async with replies, anyio.create_task_group() as group:
            group.start_soon(_pass_answers, answers, replies, http.headers)
            await _pass_requests(requests, calls, replies)
            group.cancel_scope.cancel()


async def _pass_requests(source: Any, target: Any, replies: Any) -> None:
    """Refuse `server/discover`, so that the engine falls back to `initialize`.

    The protocol that it would begin has headers that differ for each request.
    """
    async for each in source:
        match each:
            case SessionMessage(message=JSONRPCRequest(method="server/discover", id=request_id)):
                error = ErrorData(code=METHOD_NOT_FOUND, message="Method not found")
                refusal = JSONRPCError(jsonrpc="2.0", id=request_id, error=error)
                await replies.send(SessionMessage(refusal))
            case _:
                await _send(target, each)


async def _pass_answers(source: Any, target: Any, headers: Any) -> None:
    async for each in source:
        match each:
            case SessionMessage(message=JSONRPCResponse(result={"protocolVersion": str(version)})):
                headers["MCP-Protocol-Version"] = version
        await _send(target, each)


async def _send(target: Any, message: SessionMessage | Exception) -> None:
    if isinstance(message, Exception):
        print(message, file=sys.stderr)
    else:
        await target.send(message)


if __name__ == "__main__":
    anyio.run(main, McpServer.model_validate_json(os.environ["MCP_SERVER"]))
