"""Running the server inside a caller's event loop."""

import asyncio
import socket
from collections.abc import AsyncIterator, Coroutine, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from pathlib import Path

import uvicorn
from fastapi import FastAPI

from ally.protocol.link import MAX_FRAME_BYTES
from ally.protocol.members import Login
from ally.server.app import create_app
from ally.server.consequences import apply_consequences
from ally.server.core.clock import Clock, system_clock
from ally.server.core.database import Database
from ally.server.core.errors import StartError
from ally.server.core.http.sockets import listen
from ally.server.core.settings import Settings
from ally.server.core.stores import explained_store, locate_store, open_store
from ally.server.dispatch.sweep import sweep_for_ever
from ally.server.integrations.bridges.feishu.service import open_feishu
from ally.server.integrations.bridges.feishu.tables import SERVICE as FEISHU
from ally.server.integrations.bridges.lifecycle import Opener, running_bridges
from ally.server.integrations.bridges.slack.setup import open_slack
from ally.server.integrations.bridges.slack.tables import SERVICE as SLACK
from ally.server.integrations.push.send import push_for_ever
from ally.server.migrations import migrate
from ally.server.ops.retention import prune_for_ever
from ally.server.startup import prepare
from ally.server.tasks.previews.gateway.ports import Gateway

BRIDGES: dict[str, Opener] = {FEISHU: open_feishu, SLACK: open_slack}
GRACE_SECONDS = 5
# Longer than clients and proxies keep a connection, so that none is closed just as it is used.
IDLE_SECONDS = 130


@asynccontextmanager
async def serving(settings: Settings, clock: Clock = system_clock) -> AsyncIterator[Login]:
    """Serve until the block is left. Yields the first admin's login."""
    async with running(settings, clock) as (_, login):
        yield login


@asynccontextmanager
async def running(settings: Settings, clock: Clock) -> AsyncIterator[tuple[Database, Login]]:
    async with AsyncExitStack() as stack:
        store = open_store(settings)
        stack.callback(store.close)
        listener = stack.enter_context(_listen(settings))
        settings = settings.model_copy(update={"port": listener.getsockname()[1]})
        with explained_store():
            await asyncio.wrap_future(store.write(migrate))
        database = Database(store, settings, clock, apply_consequences)
        await stack.enter_async_context(_relaying(database))
        login = await prepare(database)
        gateway = Gateway(database)
        await stack.enter_async_context(_answering(create_app(database, gateway), listener))
        await stack.enter_async_context(_running_beside(gateway.run()))
        for job in (sweep_for_ever, prune_for_ever, push_for_ever):
            await stack.enter_async_context(_running_beside(job(database)))
        await stack.enter_async_context(running_bridges(database, BRIDGES))
        yield database, login


def _listen(settings: Settings) -> socket.socket:
    try:
        return listen(settings.host, settings.port)
    except OSError as error:
        raise StartError(
            f"Cannot listen on {settings.host} port {settings.port}: {error.strerror}. "
            "Choose another with --port."
        ) from None


@asynccontextmanager
async def _relaying(database: Database) -> AsyncIterator[None]:
    """Pass hints between replicas while the block lasts, on PostgreSQL.

    It starts before the first write, so that the others hear of all that this one does.
    """
    place = locate_store(database.settings)
    if isinstance(place, Path):
        yield
        return
    from ally.server.core.replicas import Relay  # noqa: PLC0415 - its driver takes 9 MiB

    relay = Relay(place, database)
    async with _running_beside(relay.run()):
        with suppress(TimeoutError):  # It keeps trying, and requests fail meanwhile.
            async with asyncio.timeout(GRACE_SECONDS):
                await relay.listening.wait()
        yield


@asynccontextmanager
async def _running_beside(job: Coroutine[None, None, None]) -> AsyncIterator[None]:
    task = asyncio.create_task(job)
    try:
        yield
    finally:
        task.cancel()
        await asyncio.wait([task])


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config) -> None:
        super().__init__(config)
        self.listening = asyncio.Event()

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Leave signals to the caller, who may be running a daemon too."""
        yield

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self.listening.set()


@asynccontextmanager
async def _answering(app: FastAPI, listener: socket.socket) -> AsyncIterator[None]:
    config = uvicorn.Config(
        app,
        log_config=None,
        access_log=False,
        server_header=False,
        ws_max_size=MAX_FRAME_BYTES,
        ws_per_message_deflate=False,  # It doubles the memory and the time of each frame.
        timeout_graceful_shutdown=GRACE_SECONDS,
        timeout_keep_alive=IDLE_SECONDS,
    )
    server = _Server(config)
    task = asyncio.create_task(server.serve([listener]))
    try:
        await server.listening.wait()
        yield
    finally:
        server.should_exit = True
        await task
