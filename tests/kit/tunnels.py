"""HTTPS addresses that lead to servers on loopback, as a tunnel or a proxy that ends TLS gives.

    tunnels.open("https://ally.example.test", server.url)
    environment.update(tunnels.variables)

Clients come by HTTPS_PROXY, so no name is looked up, and any port can be used.
"""

import asyncio
import ssl
import threading
from contextlib import closing, suppress
from dataclasses import dataclass
from urllib.parse import urlsplit

import httpx
import pytest

from tests.kit.internet import Authority
from tests.kit.waiting import PATIENCE_SECONDS

PHONES_ADDRESS = "100.64.0.7"


@dataclass
class Tunnel:
    target: str | None = None
    answer: str | None = None  # A status and headers of its own, given in place of the target's.
    client: str | None = PHONES_ADDRESS  # What it puts in `X-Forwarded-For`. None passes that on.
    keeps_host: bool = True
    websockets: bool = True
    adds: tuple = ()  # More headers.


class Tunnels:
    """`heads` has the request line and headers of all that came through."""

    def __init__(self, folder):
        self.heads = []
        self.finders = []  # Each takes a host and a port, and may give a `Tunnel`.
        self._open = {}
        self._authority = Authority(folder)
        self._contexts = {}
        self._ready = threading.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._run()), daemon=True)

    def __enter__(self):
        self._thread.start()
        assert self._ready.wait(PATIENCE_SECONDS)
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._ending.set)
        self._thread.join(PATIENCE_SECONDS)

    def open(self, url, target=None, **options):
        self._open[_place(url)] = tunnel = Tunnel(target, **options)
        return tunnel

    def shut(self, url):
        del self._open[_place(url)]

    @property
    def variables(self):
        return {"HTTPS_PROXY": self.proxy, **self._authority.variables}

    @property
    def for_browser(self):
        return {"proxy": {"server": self.proxy}, "ignore_https_errors": True}

    def client(self, **options):
        trusted = ssl.create_default_context(cafile=self.variables["SSL_CERT_FILE"])
        usual = {"proxy": self.proxy, "verify": trusted, "timeout": PATIENCE_SECONDS}
        return httpx.Client(trust_env=False, **usual | options)

    async def _run(self):
        self._loop, self._ending = asyncio.get_running_loop(), asyncio.Event()
        with closing(await asyncio.start_server(self._accept, "127.0.0.1", 0)) as server:
            self.proxy = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
            self._ready.set()
            await self._ending.wait()

    async def _accept(self, reader, writer):
        with closing(writer), suppress(OSError, EOFError, asyncio.CancelledError):
            method, wanted, _ = (await _read_head(reader))[0].split(" ")
            place = _place(f"https://{wanted}") if method == "CONNECT" else ("", 0)
            found = [self._open.get(place), *(find(*place) for find in self.finders)]
            if (tunnel := next(filter(None, found), None)) is None:
                writer.write(_response("502 No such host"))
                return
            if place[0] not in self._contexts:
                self._contexts[place[0]] = self._authority.context_for(place[0])
            writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
            await writer.start_tls(self._contexts[place[0]])
            await self._pass(tunnel, reader, writer)

    async def _pass(self, tunnel, reader, writer):
        self.heads.append(head := await _read_head(reader))
        if tunnel.answer:
            writer.write(_response(tunnel.answer))
            return
        target = urlsplit(tunnel.target)
        assert target.hostname == "127.0.0.1"
        try:
            far_reader, far_writer = await asyncio.open_connection(target.hostname, target.port)
        except ConnectionError:
            writer.write(_response("502 Bad Gateway"))
            return
        with closing(far_writer):
            far_writer.write(_passed_on(tunnel, head))
            pumps = [_pump(reader, far_writer), _pump(far_reader, writer)]
            await asyncio.gather(*pumps, return_exceptions=True)


def _place(url):
    parts = urlsplit(url)
    return parts.hostname, parts.port or 443


async def _read_head(reader):
    return (await reader.readuntil(b"\r\n\r\n")).decode("latin-1").rstrip().split("\r\n")


def _response(status):
    return f"HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n".encode()


def _passed_on(tunnel, head):
    """Each connection carries one request, so that none goes by unchanged."""
    pairs = (line.split(":", 1) for line in head[1:])
    headers = {name.lower(): value.strip() for name, value in pairs} | dict(tunnel.adds)
    if not (tunnel.websockets and "upgrade" in headers):
        headers.pop("upgrade", None)
        headers["connection"] = "close"
    if tunnel.client:
        headers |= {"x-forwarded-for": tunnel.client, "x-forwarded-proto": "https"}
    if not tunnel.keeps_host:
        headers["host"] = urlsplit(tunnel.target).netloc
    lines = [head[0], *(f"{name}: {value}" for name, value in headers.items()), "", ""]
    return "\r\n".join(lines).encode("latin-1")


async def _pump(reader, writer):
    with closing(writer):
        while piece := await reader.read(2**16):
            writer.write(piece)
            await writer.drain()


@pytest.fixture
def tunnels(tmp_path):
    with Tunnels(tmp_path / "certificates") as opened:
        yield opened
