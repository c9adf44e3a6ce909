"""Continuing a session in its engine's own terminal UI."""

import asyncio
import os
from uuid import uuid4

from ally.daemon.core.errors import AttemptEnded
from ally.daemon.engines.drivers import locate_engine
from ally.daemon.engines.sandbox_builder import NO_TURN, Confiner
from ally.daemon.engines.session_bindings import Bindings
from ally.daemon.errands.failures import explain
from ally.daemon.git.worktree import holding
from ally.daemon.hosting.launcher import Walls
from ally.daemon.hosting.processes import Family
from ally.daemon.workdirs import resolve_workdir
from ally.daemon.workdirs.interface import Workdir
from ally.errors import DaemonError
from ally.home import Home
from ally.protocol.sessions import Handover


async def open_in_terminal(home: Home, handover: Handover) -> int:
    """This process becomes the engine, unless that is sealed. Then it returns its status."""
    family = Family(uuid4().hex)
    try:
        return await _open(home, handover, family)
    except AttemptEnded as ended:
        raise DaemonError(explain(ended)[1]) from ended
    finally:
        await family.end()


async def _open(home: Home, handover: Handover, family: Family) -> int:
    driver, program = locate_engine(home, handover.engine)
    if not driver.abilities.opens_in_terminal:
        raise DaemonError(
            f"The {handover.engine} engine has no terminal UI that Ally knows of. "
            "Continue the session with `ally ask`."
        )
    Bindings(home, handover.engine, handover.workdir).require(handover.engine_session_id)
    workdir = await asyncio.to_thread(resolve_workdir, home, handover.workdir)
    confiner = Confiner(home, handover.workdir.project_id, workdir, family)
    confiner = await confiner.settled(driver, NO_TURN)
    if workdir.tree:
        async with holding(workdir) as worktree:
            await worktree.check_out()
    async with (
        confiner.sandbox(NO_TURN) as sandbox,
        confiner.launcher(driver, program, sandbox) as launcher,
    ):
        command = await driver.terminal_command(launcher, workdir, handover.engine_session_id)
        await family.end()  # No process of ours may hold the session.
        if workdir.seal:
            return await _stay_with(command, launcher.walls, workdir)
    os.chdir(workdir.folder)
    return os.execve(command[0], command, {**os.environ, "PWD": str(workdir.folder)})


async def _stay_with(command: list[str], walls: Walls, workdir: Workdir) -> int:
    """Its relays are in this process."""
    engine = await asyncio.create_subprocess_exec(
        *walls.around(command), cwd=workdir.folder, env=walls.environment
    )
    return await engine.wait()
