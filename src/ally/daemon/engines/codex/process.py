"""Starting Codex, greeting it, and finding out what a turn has to know of it."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import aclosing, asynccontextmanager
from pathlib import Path

from ally import __version__
from ally.daemon.engines.codex import wire
from ally.daemon.engines.codex.account import require_account
from ally.daemon.engines.codex.program import installation, without_node
from ally.daemon.engines.codex.rpc import Result, Rpc
from ally.daemon.engines.codex.sessions import CLIENT_NAME
from ally.daemon.engines.codex.threads import Ready
from ally.daemon.hosting.launcher import Launcher

_UNUSED_NOTIFICATIONS = [
    "item/commandExecution/outputDelta",
    "item/reasoning/summaryTextDelta",
    "item/reasoning/textDelta",
    "turn/diff/updated",
]


async def with_codex(
    launcher: Launcher, folder: Path, work: Callable[[Rpc], Awaitable[Result]]
) -> Result:
    """Start a Codex, and do the work with it, unless it ends first."""
    async with _greeted(launcher, folder) as rpc:
        return await rpc.during(work(rpc))


@asynccontextmanager
async def ready_for_turn(launcher: Launcher, folder: Path) -> AsyncIterator[Ready]:
    """Start a Codex, and raise unless its configuration and its login will do."""

    async def find_out(rpc: Rpc) -> Ready:
        config = await read_config(rpc, folder)
        # Codex would try the model without a login, and call that a refused key.
        await require_account(rpc, launcher.program)
        return Ready(rpc, config, await asyncio.to_thread(installation, rpc.pid))

    async with _greeted(launcher, folder) as rpc:
        yield await rpc.during(find_out(rpc))


async def read_config(rpc: Rpc, folder: Path) -> wire.Config:
    """Read the owner's configuration, and raise if config.toml is broken.

    Codex itself starts on its defaults, and says so only here.
    """
    answer = await rpc.request("config/read", {"cwd": str(folder)})
    return wire.ConfigRead.model_validate(answer).config


@asynccontextmanager
async def _greeted(launcher: Launcher, folder: Path) -> AsyncIterator[Rpc]:
    process = await without_node(launcher).launch("app-server", folder=folder)
    async with aclosing(Rpc(process)) as rpc:
        await rpc.during(_initialize(rpc))
        yield rpc


async def _initialize(rpc: Rpc) -> None:
    """Greet Codex, and note its version, which it gives as in "ally/0.177.3 (Debian ...)"."""
    params = {
        "clientInfo": {"name": CLIENT_NAME, "version": __version__},
        "capabilities": {
            "experimentalApi": True,
            "optOutNotificationMethods": _UNUSED_NOTIFICATIONS,
        },
    }
    answer = wire.Initialized.model_validate(await rpc.request("initialize", params))
    rpc.notify("initialized")
    rpc.version = answer.user_agent.partition("/")[2].partition(" ")[0]
