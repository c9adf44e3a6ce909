"""Forwarding ports between the daemon and a sandbox that has no network.

The engine calls out to the daemon's relays, and the daemon calls in to the engine. `port_forwarder`
is the half that runs inside.
"""

import asyncio
from asyncio import StreamReader, StreamWriter
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from ally.concurrency import until_first_ends
from ally.daemon.core.sockets import copy, serving
from ally.daemon.hosting import port_forwarder
from ally.daemon.hosting.programs import script_command, script_files

_Caller = tuple[StreamReader, StreamWriter, asyncio.Event]


@dataclass(frozen=True)
class PortForwarding:
    """What a sandbox needs for its ports to be forwarded.

    `prefix` is the command that runs first in it, and `read` the files that this needs. Ports are
    the same on both sides.
    """

    prefix: list[str]
    read: list[Path]
    inward_port: int


@asynccontextmanager
async def forwarding_ports(ports: Sequence[int]) -> AsyncIterator[PortForwarding]:
    callers: asyncio.Queue[_Caller] = asyncio.Queue()
    async with AsyncExitStack() as stack:
        sockets = Path(stack.enter_context(TemporaryDirectory(prefix="ally-")))
        for port in ports:
            await stack.enter_async_context(
                serving(partial(_forward_out, port), sockets / str(port))
            )
        await stack.enter_async_context(
            serving(partial(_serve_next_caller, callers), sockets / "inward")
        )
        inward = await stack.enter_async_context(serving(partial(_forward_in, callers)))
        arguments = [str(sockets), str(inward), ",".join(map(str, ports))]
        yield PortForwarding(
            [*script_command(port_forwarder), *arguments],
            [*script_files(port_forwarder), sockets],
            inward,
        )


async def _forward_out(port: int, reader: StreamReader, writer: StreamWriter) -> None:
    answers, requests = await asyncio.open_connection(port_forwarder.LOOPBACK, port)
    with closing(requests):
        await until_first_ends(copy(reader, requests), copy(answers, writer))


async def _forward_in(
    callers: asyncio.Queue[_Caller], reader: StreamReader, writer: StreamWriter
) -> None:
    callers.put_nowait((reader, writer, served := asyncio.Event()))
    await served.wait()


async def _serve_next_caller(
    callers: asyncio.Queue[_Caller], reader: StreamReader, writer: StreamWriter
) -> None:
    """Pair the forwarder's waiting connection with the next caller, and signal that by a byte."""
    requests, answers, served = await callers.get()
    try:
        writer.write(b"!")
        await until_first_ends(copy(requests, writer), copy(reader, answers))
    finally:
        served.set()
