"""Starting OpenCode, and connecting to it over both ACP and HTTP."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, nullcontext
from pathlib import Path
from secrets import token_urlsafe

import httpx
from filelock import FileLock, Timeout

from ally.daemon.core.errors import AttemptFailed
from ally.daemon.engines.acp.connection import REQUEST_SECONDS, Connection, connected
from ally.daemon.engines.opencode.api import Api
from ally.daemon.engines.opencode.files import database
from ally.daemon.hosting.launcher import Launcher

NAME = "OpenCode"
USER = "opencode"
LOCK_POLL_SECONDS = 0.1
PORT_TRIES = 3
PORT_TAKEN = "ServeError"

Running = tuple[Connection, Api]


@asynccontextmanager
async def running(launcher: Launcher, folder: Path) -> AsyncIterator[Running]:
    """Start OpenCode with a password, without which any program here could drive it over HTTP."""
    password = token_urlsafe(32)
    launcher = launcher.setting(
        {"OPENCODE_SERVER_USERNAME": USER, "OPENCODE_SERVER_PASSWORD": password}
    )
    # A sealed one has a database of its own, as has one that is only probed.
    apart = launcher.isolation.environment is not None or "OPENCODE_DB" in launcher.environment
    async with AsyncExitStack() as stack:
        async with nullcontext() if apart else _serialise_first_start(launcher.program, database()):
            engine, port = await _start(stack, launcher, folder)
            api = Api(await stack.enter_async_context(_client(port, password)))
            await api.call("GET", "project", "current")  # This opens the database.
        yield engine, api


async def forget_project(opencode: Running) -> None:
    """Have OpenCode drop all that it has read of its project, to read it anew when next asked."""
    await opencode[1].call("POST", "instance", "dispose")


async def _start(stack: AsyncExitStack, launcher: Launcher, folder: Path) -> tuple[Connection, int]:
    """Start OpenCode on a free port, and on another if a program takes that one first.

    OpenCode then ends before it is sent anything.
    """
    for tries_left in reversed(range(PORT_TRIES)):
        port = launcher.isolation.port or _free_port()
        arguments = ["acp", "--hostname", "127.0.0.1", "--port", str(port)]
        process = await launcher.launch(*arguments, folder=folder)
        try:
            return await stack.enter_async_context(connected(NAME, process)), port
        except AttemptFailed as failed:
            if launcher.isolation.port or not (tries_left and PORT_TAKEN in str(failed)):
                raise
    raise AssertionError("the last try returns or raises")


@asynccontextmanager
async def _serialise_first_start(program: Path, database: Path) -> AsyncIterator[None]:
    """Let only one OpenCode start until its database has been created or upgraded.

    Of several that do that at once, all but one may die.
    """
    stamp = database.with_name(f"{database.name}.ally")
    if not _is_ready(stamp, program, database):
        async with _holding(FileLock(f"{stamp}.lock", thread_local=False)):
            if not _is_ready(stamp, program, database):
                yield
                stamp.write_text(_identity(program, database))
                return
    yield


@asynccontextmanager
async def _holding(lock: FileLock) -> AsyncIterator[None]:
    while not _acquired(lock):  # noqa: ASYNC110 - its holder may be another process
        await asyncio.sleep(LOCK_POLL_SECONDS)
    try:
        yield
    finally:
        lock.release()


def _acquired(lock: FileLock) -> bool:
    try:
        lock.acquire(blocking=False)
    except Timeout:
        return False
    return True


def _is_ready(stamp: Path, program: Path, database: Path) -> bool:
    return (
        database.exists() and stamp.exists() and stamp.read_text() == _identity(program, database)
    )


def _identity(program: Path, database: Path) -> str:
    inode = database.stat().st_ino if database.exists() else None
    return f"{program.resolve()} {program.stat().st_mtime_ns} {inode}"


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def _client(port: int, password: str) -> httpx.AsyncClient:
    return httpx.AsyncClient(
        base_url=f"http://127.0.0.1:{port}",
        auth=(USER, password),
        timeout=REQUEST_SECONDS,
        trust_env=False,
        # A kept connection can be closed just as it is used again, which would pass for a crash.
        limits=httpx.Limits(max_keepalive_connections=0),
    )
