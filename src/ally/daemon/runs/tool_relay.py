"""The tool relay: an attempt's MCP address on loopback, which passes calls to the server.

The engine holds only the relay's secret, which is worth nothing off this machine or after the
attempt. The run's token is added here.
"""

import asyncio
import json
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from http import HTTPStatus
from typing import NamedTuple

import h11

from ally.daemon.core.redaction import Redactor
from ally.daemon.core.server_client import ServerAway, ServerClient
from ally.daemon.core.sockets import next_event, read_body, serving
from ally.daemon.engines.interface import Tools
from ally.daemon.runs.file_calls import CallRefused, FileCalls
from ally.protocol.link import CALL_KEY_HEADER, TOOLS_PATH

MAX_CALL_BYTES = 4 * 2**20


class _Response(NamedTuple):
    status: int
    body: bytes = b""
    content_type: str = "text/plain"


def new_secret() -> str:
    return secrets.token_urlsafe(32)


@asynccontextmanager
async def relaying(
    client: ServerClient, files: FileCalls, secret: str, redactor: Redactor
) -> AsyncIterator[Tools]:
    """Run the relay for the block. Calls that are still under way at its end are dropped."""
    async with serving(_Relay(client, files, secret, redactor).serve) as port:
        yield Tools(f"http://127.0.0.1:{port}/mcp", secret, client.patience_seconds)


class _Relay:
    def __init__(
        self, client: ServerClient, files: FileCalls, secret: str, redactor: Redactor
    ) -> None:
        self._client = client
        self._files = files
        self._redactor = redactor
        self._authorization = f"Bearer {secret}".encode()

    async def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        """Answer the one request of a connection. An engine that hangs up needs no answer."""
        http = h11.Connection(h11.SERVER)
        with suppress(h11.RemoteProtocolError):
            if isinstance(request := await next_event(http, reader), h11.Request):
                body = await read_body(http, reader, MAX_CALL_BYTES)
                writer.write(_encode(http, await self._respond(request, body)))
                await writer.drain()

    async def _respond(self, request: h11.Request, body: bytes | None) -> _Response:
        given = dict(request.headers).get(b"authorization", b"")
        if not secrets.compare_digest(given, self._authorization):
            return _Response(HTTPStatus.UNAUTHORIZED)
        if request.method != b"POST":
            return _Response(HTTPStatus.METHOD_NOT_ALLOWED)
        if body is None:
            return _Response(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, b"The call is over 4 MB.")
        if _is_greeting_done(body):
            return _Response(HTTPStatus.ACCEPTED)
        headers = {**_mcp_headers(request), CALL_KEY_HEADER: secrets.token_hex(16)}
        try:
            body = await self._files.with_uploads(body)
            answer = await self._client.request(
                "POST", TOOLS_PATH, self._redactor.json(body), headers
            )
            content = await self._files.with_path(body, answer.content)
        except CallRefused as refused:
            return _Response(HTTPStatus.OK, refused.answer, "application/json")
        except ServerAway:
            return _Response(HTTPStatus.BAD_GATEWAY, b"The Ally server is out of reach.")
        content_type = answer.headers.get("content-type", "text/plain")
        return _Response(answer.status_code, content, content_type)


def _is_greeting_done(body: bytes) -> bool:
    """Whether it only says that the engine is ready, which the stateless server need not know."""
    with suppress(ValueError, RecursionError):
        return bool(json.loads(body) == {"jsonrpc": "2.0", "method": "notifications/initialized"})
    return False


def _mcp_headers(request: h11.Request) -> dict[str, str]:
    return {
        name.decode(): value.decode()
        for name, value in request.headers
        if (name in (b"accept", b"content-type") or name.startswith(b"mcp-")) and value.isascii()
    }


def _encode(http: h11.Connection, response: _Response) -> bytes:
    headers = [
        ("content-type", response.content_type),
        ("content-length", str(len(response.body))),
        ("connection", "close"),
    ]
    head = http.send(h11.Response(status_code=response.status, headers=headers))
    return head + response.body
