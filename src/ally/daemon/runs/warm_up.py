"""Starting an engine ahead, just as the run that the server expects would start it."""

import asyncio

from ally.concurrency import whole_in_thread
from ally.daemon.engines.drivers import locate_engine
from ally.daemon.engines.interface import tool_timeout
from ally.daemon.engines.sandbox_builder import SandboxBuilder
from ally.daemon.engines.slot import EngineSlot
from ally.daemon.hosting.launcher import Launcher
from ally.daemon.hosting.policy import Rights
from ally.daemon.runs.attachments import attachments_folder
from ally.daemon.runs.extensions import extensions_for
from ally.daemon.workdirs import resolve_workdir
from ally.home import Home, make_private_folder
from ally.protocol.link.orders import Warm


def rights_of(order: Warm) -> Rights:
    return Rights(order.permission, order.guest, order.reads_memory)


async def warm_up(home: Home, slot: EngineSlot, order: Warm, lease_seconds: float) -> None:
    """Start the engine in its sandbox. Nobody is asked anything, and no worktree is made.

    What serves its commands is closed again, until a run opens its own.
    """
    driver, program = locate_engine(home, order.engine)
    workdir = await asyncio.to_thread(resolve_workdir, home, order.workdir)
    if workdir.sealed or not workdir.folder.is_dir():
        return
    rights, attachments = rights_of(order), attachments_folder(home, order.session_id)
    await asyncio.to_thread(make_private_folder, attachments)
    extensions = await asyncio.to_thread(extensions_for, home, order, workdir, rights)
    place = home, order.workdir.project_id, workdir, slot.processes
    builder = await SandboxBuilder(
        *place, attachments=[attachments], extensions=extensions, is_ahead=True
    ).as_approved()
    async with builder.sandbox_in(slot.folder, rights) as sandbox:
        launcher = Launcher(program, slot.processes, sandbox.variables, sandbox.isolation)
        seconds = tool_timeout(lease_seconds)
        if startup := await whole_in_thread(driver.startup, launcher, sandbox, seconds):
            await slot.warm_up(startup, sandbox.policy.autorun.folders)
