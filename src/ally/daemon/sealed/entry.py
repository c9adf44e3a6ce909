"""Reaching the engine of any workdir: inside its sandbox, if the workdir is sealed."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

from ally.daemon.engines.interface import Driver, Launcher, Sealer, Turn
from ally.daemon.sandbox.bubblewrap import CannotSeal, require_sandbox
from ally.daemon.sealed.contents import make_folders
from ally.daemon.workdirs.interface import Workdir


async def check_sealable(driver: Driver, workdir: Workdir) -> None:
    """Before anything is made."""
    if workdir.seal:
        _sealer(driver)
        await require_sandbox(workdir.seal)


@asynccontextmanager
async def launcher_in(
    driver: Driver, launcher: Launcher, workdir: Workdir, turn: Turn | None = None
) -> AsyncIterator[Launcher]:
    if (seal := workdir.seal) is None:
        yield launcher
        return
    await asyncio.to_thread(make_folders, workdir, seal)
    async with _sealer(driver).enclosing(launcher, workdir.folder, seal, turn) as enclosure:
        yield replace(launcher, program=launcher.program.resolve(), enclosure=enclosure)


def _sealer(driver: Driver) -> Sealer:
    if isinstance(driver, Sealer):
        return driver
    raise CannotSeal(
        "This engine cannot keep its login away from its shell, as a sealed run must. "
        "Give the agent Codex or OpenCode."
    )
