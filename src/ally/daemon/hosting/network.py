"""The network of the commands' sandbox: a loopback of its own, and the daemon's ways out of it.

The daemon listens in there, on sockets that the spawner makes for it. One is the proxy. The others
stand for the services on the owner's loopback, each on its usual port.
"""

import asyncio
import select
import socket
from asyncio import StreamReader, StreamWriter
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from functools import partial
from pathlib import Path

from ally.concurrency import until_first_ends
from ally.daemon.core.hosts import LOCALHOST, Host
from ally.daemon.core.sockets import Streams, join, serving
from ally.daemon.hosting import proxy
from ally.daemon.hosting.approver import Approver
from ally.daemon.hosting.processes import LOOPBACK
from ally.daemon.hosting.unanswered import Unanswered

HANG_UP_SECONDS = 0.25

_LOOPBACKS = {socket.AF_INET: "127.0.0.1", socket.AF_INET6: "::1"}
_LISTENING = "0A"
_OWN_SERVER = "{} is Ally's own server, which no command reaches."
# npm and pip prefer a proxy in their own files to the usual variables, but not to these.
_PROXY_VARIABLES = [
    *("HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"),
    *("npm_config_proxy", "npm_config_https_proxy", "PIP_PROXY"),
]

NewSocket = Callable[[socket.AddressFamily], Awaitable[socket.socket]]


class Network:
    """Runs the proxy and the forwarded ports of one sandbox.

    `server_hosts` are Ally's server, which is never reached, whatever is allowed.
    """

    def __init__(
        self, approver: Approver, new_socket: NewSocket, server_hosts: Sequence[Host]
    ) -> None:
        self.variables: dict[str, str] = {}
        self._approver = approver
        self._new_socket = new_socket
        self._server_hosts = server_hosts
        self._forwarded: dict[int, AsyncExitStack] = {}

    @asynccontextmanager
    async def opened(self) -> AsyncIterator[None]:
        listener = await self._listener(socket.AF_INET, 0)
        async with serving(partial(proxy.serve, self._connect), listener) as port:
            self.variables = {
                **dict.fromkeys(_PROXY_VARIABLES, f"http://127.0.0.1:{port}"),
                **dict.fromkeys(["NO_PROXY", "no_proxy"], LOOPBACK),
                "NODE_USE_ENV_PROXY": "1",
            }
            try:
                yield
            finally:
                for forwarding in self._forwarded.values():
                    await forwarding.aclose()

    async def forward_loopback(self) -> None:
        """Forward exactly those ports on which a service of the owner's is listening now."""
        if not self._approver.policy.rights.writes:
            return
        services = await asyncio.to_thread(_listening_ports)
        ports = {port for port in services if Host(LOCALHOST, port) not in self._server_hosts}
        for port in self._forwarded.keys() - ports:
            await self._forwarded.pop(port).aclose()
        for port in ports - self._forwarded.keys():
            stack = AsyncExitStack()
            with suppress(OSError):  # A command listens there already, or there is no IPv6.
                for family in _LOOPBACKS:
                    listener = await self._listener(family, port)
                    await stack.enter_async_context(serving(partial(self._forward, port), listener))
                    self._forwarded[port] = stack

    async def _listener(self, family: socket.AddressFamily, port: int) -> socket.socket:
        listener = await self._new_socket(family)
        try:
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            listener.bind((_LOOPBACKS[family], port))
            listener.listen()
        except OSError:
            listener.close()
            raise
        return listener

    async def _forward(self, port: int, reader: StreamReader, writer: StreamWriter) -> None:
        with suppress(proxy.HostRefused):
            await self._require(Host(LOCALHOST, port), writer)
            service = await _first_to_answer(list(_LOOPBACKS.values()), port)
            with closing(service[1]):
                await join((reader, writer), service)

    async def _connect(self, host: Host, caller: StreamWriter, *, direct: bool) -> Streams | None:
        """Check that a host is allowed, and connect to it for the proxy.

        Unless `direct`, it only checks, and the owner's proxy connects.
        """
        assert host.port
        if host.name == LOCALHOST:
            return await self.connect_inside(host.port)
        await self._require(host, caller)
        if not direct:
            return None
        # Not before now, since looking a name up already carries it out of the machine.
        loop = asyncio.get_running_loop()
        found = await loop.getaddrinfo(host.name, host.port, type=socket.SOCK_STREAM)
        addresses = [str(each[4][0]) for each in found]
        if any(map(_is_this_machine, addresses)):
            if Host(LOCALHOST, host.port) in self._server_hosts:
                raise proxy.HostRefused(_OWN_SERVER.format(host))
            if any(
                Host.parse(f"[{each}]" if ":" in each else each).name == LOCALHOST
                for each in addresses
            ):
                await self._require(Host(LOCALHOST, host.port), caller)
        return await _first_to_answer(addresses, host.port)

    async def connect_inside(self, port: int) -> Streams:
        """Connect to a port in the sandbox: a command's own server, or a forwarded service."""
        try:
            return await self._connect_on(socket.AF_INET, port)
        except ConnectionRefusedError:
            with suppress(OSError):  # A server on "localhost" may listen on IPv6 alone.
                return await self._connect_on(socket.AF_INET6, port)
            raise

    async def _connect_on(self, family: socket.AddressFamily, port: int) -> Streams:
        connection = await self._new_socket(family)
        try:
            connection.setblocking(False)
            await asyncio.get_running_loop().sock_connect(connection, (_LOOPBACKS[family], port))
        except BaseException:
            connection.close()
            raise
        return await asyncio.open_connection(sock=connection)

    async def _require(self, host: Host, caller: StreamWriter) -> None:
        if host in self._server_hosts:
            raise proxy.HostRefused(_OWN_SERVER.format(host))
        has_left = partial(_has_hung_up, caller)
        try:
            allowed = await until_first_ends(
                self._approver.may_reach(host, has_left), _wait_for_hang_up(has_left)
            )
        except Unanswered as unanswered:
            raise proxy.HostRefused(f"Ally's sandbox did not reach {host}. {unanswered}") from None
        if not allowed:
            raise proxy.HostRefused(f"Ally's sandbox is not allowed to reach {host}.")


async def _wait_for_hang_up(has_left: Callable[[], bool]) -> bool:
    """Return False once the caller has gone."""
    while True:
        await asyncio.sleep(HANG_UP_SECONDS)
        if has_left():
            return False


def _has_hung_up(caller: StreamWriter) -> bool:
    """Whether the caller has closed its connection. Nothing that it has sent is read."""
    if caller.is_closing():
        return True
    watch = select.poll()
    watch.register(caller.get_extra_info("socket").fileno(), select.POLLRDHUP)
    return bool(watch.poll(0))


async def _first_to_answer(addresses: list[str], port: int) -> Streams:
    for address in addresses[:-1]:
        with suppress(OSError):
            async with asyncio.timeout(proxy.CONNECT_SECONDS):
                return await asyncio.open_connection(address, port)
    return await asyncio.open_connection(addresses[-1], port)


def _is_this_machine(address: str) -> bool:
    """Whether an address is one of this machine's, which are the only ones that can be bound."""
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    with suppress(OSError), socket.socket(family) as trial:
        trial.bind((address, 0))
        return True
    return False


def _listening_ports() -> set[int]:
    tables = [table for name in ("tcp", "tcp6") if (table := Path("/proc/net", name)).exists()]
    rows = [line.split() for table in tables for line in table.read_text().splitlines()[1:]]
    return {int(row[1].rpartition(":")[2], 16) for row in rows if row[3] == _LISTENING}
