"""The HTTP proxy through which commands reach other hosts, behind the owner's own if there is one.

It never looks inside a tunnel, so HTTPS is checked end to end as usual.
"""

import asyncio
from asyncio import StreamReader, StreamWriter
from base64 import b64encode
from contextlib import closing, suppress
from http import HTTPStatus
from typing import Protocol
from urllib.parse import SplitResult, unquote, urlsplit

import h11
from python_socks import ProxyError
from python_socks.async_.asyncio import Proxy

from ally.concurrency import cancel_all
from ally.daemon.core.hosts import Host
from ally.daemon.core.sockets import Streams, copy, join, next_event
from ally.proxies import proxy_for

CONNECT_SECONDS = 10

_FOR_THIS_HOP = {b"host", b"connection", b"keep-alive", b"proxy-connection", b"proxy-authorization"}


class HostRefused(Exception):
    """The host is not allowed. The message goes to the command that called."""


class Connect(Protocol):
    async def __call__(self, host: Host, caller: StreamWriter, *, direct: bool) -> Streams | None:
        """Raise `HostRefused` unless the host is allowed. Connect to it if `direct`."""


async def serve(connect: Connect, reader: StreamReader, writer: StreamWriter) -> None:
    """Serve one connection to the proxy.

    It gets one request, since the next could be for another host.
    """
    http = h11.Connection(h11.SERVER)
    try:
        if isinstance(request := await next_event(http, reader), h11.Request):
            await _Call(http, request, (reader, writer)).pass_on(connect)
    except HostRefused as refusal:
        _answer(writer, HTTPStatus.FORBIDDEN, str(refusal))
    except (ValueError, h11.ProtocolError):
        _answer(writer, HTTPStatus.BAD_REQUEST, "This proxy takes CONNECT and http:// addresses.")


class _Call:
    def __init__(self, http: h11.Connection, request: h11.Request, caller: Streams) -> None:
        self._http = http
        self._request = request
        self._caller = caller
        self._tunnels = request.method == b"CONNECT"
        target = request.target.decode()
        self._url = urlsplit(f"//{target}" if self._tunnels else target)
        if self._url.scheme != ("" if self._tunnels else "http"):
            raise ValueError(target)
        self._host = Host.of(self._url)

    async def pass_on(self, connect: Connect) -> None:
        try:
            owners = _owners_proxy(self._host, "https" if self._tunnels else "http")
            direct = await connect(self._host, self._caller[1], direct=owners is None)
            far = direct or await self._connect_to(owners)
        except (OSError, ProxyError) as error:
            _answer(
                self._caller[1], HTTPStatus.BAD_GATEWAY, f"{self._host} did not answer. {error}"
            )
            return
        next_proxy = owners if owners and owners.scheme.startswith("http") else None
        with closing(far[1]):
            await (self._tunnel if self._tunnels else self._request_once)(far, next_proxy)

    async def _connect_to(self, owners: SplitResult | None) -> Streams:
        assert owners and self._host.port  # noqa: PT018
        if owners.scheme.startswith("http"):
            secure = owners.scheme == "https"
            return await asyncio.open_connection(owners.hostname, owners.port, ssl=secure or None)
        url = owners._replace(scheme=owners.scheme.rstrip("ah")).geturl()
        connection = await Proxy.from_url(url, rdns=True).connect(self._host.name, self._host.port)
        return await asyncio.open_connection(sock=connection)

    async def _tunnel(self, far: Streams, next_proxy: SplitResult | None) -> None:
        if next_proxy:  # Its answer goes to the caller as it is, and a refusal ends the call.
            headers = [(b"host", str(self._host).encode()), *_login(next_proxy)]
            asking = h11.Request(method="CONNECT", target=str(self._host), headers=headers)
            far[1].write(h11.Connection(h11.CLIENT).send(asking))
            try:
                answer = await far[0].readuntil(b"\r\n\r\n")
            except (EOFError, asyncio.LimitOverrunError):
                return
        else:
            answer = b"HTTP/1.1 200 Connected\r\n\r\n"
        self._caller[1].write(answer)
        if answer.partition(b" ")[2].startswith(b"2"):
            far[1].write(self._http.trailing_data[0])
            await join(self._caller, far)

    async def _request_once(self, far: Streams, next_proxy: SplitResult | None) -> None:
        authority = self._url.netloc if next_proxy is None else str(self._host).removesuffix(":80")
        path = self._url._replace(scheme="", netloc="").geturl() or "/"
        headers = [each for each in self._request.headers if each[0] not in _FOR_THIS_HOP]
        headers += [(b"host", authority.encode()), (b"connection", b"close"), *_login(next_proxy)]
        target = f"http://{authority}{path}" if next_proxy else path
        onward = h11.Connection(h11.CLIENT)
        far[1].write(
            onward.send(h11.Request(method=self._request.method, target=target, headers=headers))
        )
        sending = asyncio.create_task(self._send_body(onward, far[1]))
        try:
            await copy(far[0], self._caller[1])
        finally:
            await cancel_all(sending)

    async def _send_body(self, onward: h11.Connection, far: StreamWriter) -> None:
        while isinstance(event := await next_event(self._http, self._caller[0]), h11.Data):
            far.write(onward.send(event))
            await far.drain()
        far.write(onward.send(h11.EndOfMessage()))


def _owners_proxy(host: Host, scheme: str) -> SplitResult | None:
    url = proxy_for(f"{scheme}://{host}", socks4=True)
    return urlsplit(url) if url else None


def _login(proxy: SplitResult | None) -> list[tuple[bytes, bytes]]:
    if not (proxy and proxy.username):
        return []
    pair = f"{unquote(proxy.username)}:{unquote(proxy.password or '')}"
    return [(b"proxy-authorization", b"Basic " + b64encode(pair.encode()))]


def _answer(caller: StreamWriter, status: HTTPStatus, sentence: str) -> None:
    """Send an error response.

    The sentence is in the status line too, since that is all that a client shows of a failed
    tunnel.
    """
    line = " ".join(sentence.split())
    with suppress(RuntimeError):  # The caller has gone.
        caller.write(f"HTTP/1.1 {status} {line}\r\nconnection: close\r\n\r\n{line}\n".encode())
