"""The model relay, which adds the owner's key to a sealed run's requests to its model.

So nothing in a sealed workdir has to hold the key.
"""

import asyncio
import os
import re
import secrets
from asyncio import StreamReader, StreamWriter
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from http import HTTPStatus

import h11
import httpx

from ally.daemon.core.redaction import Redactor
from ally.daemon.core.sockets import next_event, read_body, serving
from ally.daemon.hosting.model_request_filter import reaches_out
from ally.proxies import ProxiedTransport
from ally.text import decode

MAX_REQUEST_BYTES = 64 * 2**20
_TIMEOUT = httpx.Timeout(600, connect=30)
# Only what asks a model for an answer. A key also opens its account's files and settings.
_ASKING = re.compile(
    r"/(chat/completions|responses|(v1/)?messages(/count_tokens)?"
    r"|models/\w[\w.-]*:(streamG|g)enerateContent)(\?[\w=&]*)?"
)
_KEY_HEADERS = {"authorization": "Bearer ", "x-api-key": "", "x-goog-api-key": "", "api-key": ""}
_OWN_HEADERS = {"host", "connection", "content-length", "transfer-encoding", "accept-encoding"}
_ANSWER_HEADERS = ("content-type", "retry-after", "retry-after-ms")


@dataclass(frozen=True)
class Upstream:
    url: str
    key: str = field(repr=False)
    headers: Mapping[str, str] = field(repr=False)


Source = Callable[[], Awaitable[Upstream]]  # Asked for each request, since a login gets renewed.


@asynccontextmanager
async def relaying_model(source: Source, secret: str) -> AsyncIterator[int]:
    """Run the relay for the block, and yield its port.

    An engine sends `secret` where it would send the key.
    """
    await source()  # A missing login fails the run now, and by its name.
    async with (
        _model_client() as client,
        serving(partial(_serve, client, source, secret)) as port,
    ):
        yield port


def _model_client() -> httpx.AsyncClient:
    """An HTTP client for the model's provider.

    It trusts the certificates that the engine would, and takes the owner's proxy for all but
    loopback.
    """
    trusted = httpx.create_ssl_context()
    if more := os.environ.get("NODE_EXTRA_CA_CERTS"):
        with suppress(OSError):  # The engine too goes without a file that it cannot read.
            trusted.load_verify_locations(more)
    return httpx.AsyncClient(transport=ProxiedTransport(trusted))


async def _serve(
    client: httpx.AsyncClient,
    source: Source,
    secret: str,
    reader: StreamReader,
    writer: StreamWriter,
) -> None:
    http = h11.Connection(h11.SERVER)
    with suppress(h11.RemoteProtocolError, httpx.HTTPError):  # The engine sees the line drop.
        if not isinstance(request := await next_event(http, reader), h11.Request):
            return
        body, target = await read_body(http, reader, MAX_REQUEST_BYTES), request.target.decode()
        headers = _with_key(request, upstream := await source(), secret)
        asks = request.method == b"POST" and _ASKING.fullmatch(target)
        if not (headers and body and asks) or await asyncio.to_thread(reaches_out, body):
            writer.write(_head(http, HTTPStatus.FORBIDDEN, {}) + http.send(h11.EndOfMessage()))
            return
        url = upstream.url.rstrip("/") + target
        asking = client.stream("POST", url, content=body, headers=headers, timeout=_TIMEOUT)
        async with asking as answer:
            writer.write(_head(http, answer.status_code, answer.headers))
            async for chunk in _content(answer, upstream):
                if writer.is_closing():
                    return
                writer.write(http.send(h11.Data(chunk)))
                await writer.drain()
        writer.write(http.send(h11.EndOfMessage()))


def _with_key(request: h11.Request, upstream: Upstream, secret: str) -> httpx.Headers | None:
    """The request's headers, with the owner's key in place of the secret.

    None if the request lacks the secret.
    """
    headers = httpx.Headers(
        [each for each in request.headers if each[0].decode() not in _OWN_HEADERS]
    )
    for name, scheme in _KEY_HEADERS.items():
        if secrets.compare_digest(headers.pop(name, "").encode(), (scheme + secret).encode()):
            headers.update({name: scheme + upstream.key} if upstream.key else {})
            headers.update(upstream.headers)
            return headers
    return None


async def _content(answer: httpx.Response, upstream: Upstream) -> AsyncIterator[bytes]:
    if answer.is_success:
        async for chunk in answer.aiter_bytes():
            yield chunk
    else:  # A refusal may quote the key.
        words = decode(await answer.aread())
        yield Redactor([upstream.key, *upstream.headers.values()]).text(words).encode()


def _head(http: h11.Connection, status: int, given: Mapping[str, str]) -> bytes:
    headers = [(name, given[name]) for name in _ANSWER_HEADERS if name in given]
    return http.send(h11.Response(status_code=status, headers=[*headers, ("connection", "close")]))
