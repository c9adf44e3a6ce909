"""Opening each engine's `SessionStore`, in a folder where no project's configuration applies."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TypeVar
from uuid import uuid4

from ally.daemon.core.errors import AttemptEnded, AttemptFailed
from ally.daemon.engines.claude.store import ClaudeStore, transcripts_folder
from ally.daemon.engines.codex.driver import Codex
from ally.daemon.engines.codex.files import codex_folder
from ally.daemon.engines.codex.store import CodexStore
from ally.daemon.engines.drivers import find_program, locate_engine
from ally.daemon.engines.interface import NO_PROJECT
from ally.daemon.engines.opencode.files import database
from ally.daemon.engines.opencode.process import running
from ally.daemon.engines.opencode.store import OpenCodeStore
from ally.daemon.engines.stored import SessionStore
from ally.daemon.hosting.launcher import Launcher
from ally.daemon.hosting.processes import ProcessGroup
from ally.errors import AllyError
from ally.home import Home
from ally.protocol.machines import Engine
from ally.protocol.runs import Failure
from ally.protocol.terminal import EngineProblem

Result = TypeVar("Result")

# Less than an errand has, so that one engine which hangs does not hide the others.
READ_SECONDS = 25

_KEPT_IN: dict[Engine, Callable[[], Path]] = {
    Engine.CODEX: codex_folder,
    Engine.OPENCODE: database,
    Engine.CLAUDE: transcripts_folder,
}


def engines_with_sessions(home: Home) -> list[Engine]:
    """The engines that have been used here and can be read. Claude Code's takes no program."""
    used = (engine for engine, place in _KEPT_IN.items() if place().exists())
    return [engine for engine in used if engine is Engine.CLAUDE or find_program(home, engine)]


async def read_stores(
    home: Home,
    work: Callable[[Engine, SessionStore], Awaitable[list[Result]]],
    seconds: float = READ_SECONDS,
) -> tuple[list[Result], list[EngineProblem]]:
    """Do the work with each engine at once. One that fails costs only its own results."""
    results, problems = list[Result](), list[EngineProblem]()

    async def read(engine: Engine) -> None:
        try:
            results.extend(
                await read_store(home, engine, lambda store: work(engine, store), seconds)
            )
        except AttemptEnded as ended:
            problems.append(EngineProblem(engine=engine, message=str(ended)))

    async with asyncio.TaskGroup() as group:
        for engine in await asyncio.to_thread(engines_with_sessions, home):
            group.create_task(read(engine))
    return results, problems


async def read_store(
    home: Home,
    engine: Engine,
    work: Callable[[SessionStore], Awaitable[Result]],
    seconds: float = READ_SECONDS,
) -> Result:
    processes = ProcessGroup(uuid4().hex)
    try:
        async with asyncio.timeout(seconds):
            return await _read(home, engine, processes, work)
    except TimeoutError:
        raise AttemptFailed(Failure.ENGINE_ERROR, "Reading its sessions took too long.") from None
    except ValueError:
        detail = "Its stored sessions are not understood. Check its version."
        raise AttemptFailed(Failure.ENGINE_ERROR, detail) from None
    except (AllyError, OSError) as error:
        raise AttemptFailed(Failure.ENGINE_ERROR, str(error)) from error
    finally:
        if processes.has_begun:
            await processes.end()


async def _read(
    home: Home,
    engine: Engine,
    processes: ProcessGroup,
    work: Callable[[SessionStore], Awaitable[Result]],
) -> Result:
    if engine is Engine.CLAUDE:
        return await work(ClaudeStore())
    driver, program = locate_engine(home, engine)
    launcher = Launcher(program, processes)
    if isinstance(driver, Codex):
        return await driver.connected(launcher, lambda rpc: work(CodexStore(rpc)))
    async with running(launcher, NO_PROJECT) as (_, api):
        return await work(OpenCodeStore(api))
