"""Continuing a session in its engine's own terminal UI."""

import asyncio
import os
from uuid import uuid4

from ally.daemon.core.errors import AttemptEnded
from ally.daemon.engines.drivers import locate_engine
from ally.daemon.engines.sandbox_builder import NO_TURN, SandboxBuilder
from ally.daemon.engines.session_bindings import SessionBindings
from ally.daemon.engines.turn_log import TurnLog
from ally.daemon.errands.failures import explain
from ally.daemon.git.worktree import locked_worktree
from ally.daemon.hosting.launcher import Isolation
from ally.daemon.hosting.processes import ProcessGroup
from ally.daemon.workdirs import resolve_workdir
from ally.daemon.workdirs.interface import Workdir
from ally.errors import DaemonError
from ally.home import Home
from ally.protocol.sessions import Handover


async def open_in_terminal(home: Home, handover: Handover) -> int:
    """Continue a session in the engine's terminal UI.

    The engine replaces this process. A sealed one runs as a child instead, and its exit status is
    returned.
    """
    processes = ProcessGroup(uuid4().hex)
    try:
        return await _open(home, handover, processes)
    except AttemptEnded as ended:
        raise DaemonError(explain(ended)[1]) from ended
    finally:
        await processes.end()


async def _open(home: Home, handover: Handover, processes: ProcessGroup) -> int:
    driver, program = locate_engine(home, handover.engine)
    if not driver.abilities.opens_in_terminal:
        raise DaemonError(
            f"The {handover.engine} engine has no terminal UI that Ally knows of. "
            "Continue the session with `ally ask`."
        )
    SessionBindings(home, handover.engine, handover.workdir).require(handover.engine_session_id)
    workdir = await asyncio.to_thread(resolve_workdir, home, handover.workdir)
    builder = SandboxBuilder(home, handover.workdir.project_id, workdir, processes)
    builder = await builder.prepared(driver, NO_TURN)
    if workdir.worktree:
        async with locked_worktree(workdir) as worktree:
            await worktree.check_out()
    async with (
        builder.sandbox(NO_TURN) as sandbox,
        builder.launcher(driver, program, sandbox) as launcher,
    ):
        command = await driver.terminal_command(launcher, workdir, handover.engine_session_id)
        await processes.end()  # No process of ours may hold the session.
        if workdir.sealed:
            return await _run_sealed(command, launcher.isolation, workdir)
    TurnLog(home, handover.engine).note_opened_in_terminal(handover.engine_session_id)
    os.chdir(workdir.folder)
    return os.execve(command[0], command, {**os.environ, "PWD": str(workdir.folder)})


async def _run_sealed(command: list[str], isolation: Isolation, workdir: Workdir) -> int:
    """Run a sealed engine as a child process, since its relays live in this one."""
    engine = await asyncio.create_subprocess_exec(
        *isolation.around(command), cwd=workdir.folder, env=isolation.environment
    )
    return await engine.wait()
