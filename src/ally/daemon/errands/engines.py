"""Errands to an engine: its sessions, and its record of their subagents."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from ally.daemon.core.redaction import clip_name, clip_steps
from ally.daemon.engines.drivers import locate_engine
from ally.daemon.engines.interface import Driver
from ally.daemon.engines.sandbox_builder import NO_TURN, Confiner
from ally.daemon.engines.session_bindings import Bindings
from ally.daemon.errands.interface import ErrandRefused, Means
from ally.daemon.hosting.launcher import Launcher
from ally.daemon.workdirs import resolve_workdir
from ally.daemon.workdirs.interface import Workdir
from ally.home import make_private_folder
from ally.protocol.base import Empty
from ally.protocol.errands import (
    ChangeSession,
    Forked,
    ForkSession,
    FoundSessions,
    FoundSteps,
    FoundSubagents,
    ListSessions,
    ListSubagents,
    ReadSubagent,
    ToEngine,
)
from ally.protocol.machines import Abilities
from ally.protocol.runs import Failure

MAX_SESSIONS = 200

_NO_LIST = "cannot list its sessions. Only those begun in Ally can be resumed."
_NO_FORK = "cannot fork a session. Start a new one with /new."
_NO_SUBAGENTS = "keeps no record of its subagents that Ally can read. See the run's transcript."


async def list_sessions(means: Means, request: ListSessions) -> FoundSessions:
    _require(_abilities(means, request).lists_sessions, request, _NO_LIST)
    async with _reaching(means, request) as (driver, launcher, workdir):
        found = (await driver.list_sessions(launcher, workdir))[:MAX_SESSIONS]
    await _bind(means, request, [session.engine_session_id for session in found])
    titles = [clip_name(means.redactor.text(session.title)) for session in found]
    items = [s.model_copy(update={"title": title}) for s, title in zip(found, titles, strict=True)]
    return FoundSessions(items=items)


async def fork_session(means: Means, request: ForkSession) -> Forked:
    """A fork would otherwise carry a session from one workdir into another."""
    _require(_abilities(means, request).forks, request, _NO_FORK)
    Bindings(means.home, request.engine, request.workdir).require(request.engine_session_id)
    async with _reaching(means, request) as (driver, launcher, workdir):
        fork_id = await driver.fork_session(launcher, workdir, request.engine_session_id)
    await _bind(means, request, [fork_id])
    return Forked(engine_session_id=fork_id)


async def change_session(means: Means, request: ChangeSession) -> Empty:
    async with _reaching(means, request) as (driver, launcher, workdir):
        await driver.change_session(launcher, workdir, request)
    return Empty()


async def list_subagents(means: Means, request: ListSubagents) -> FoundSubagents:
    _require(_abilities(means, request).shows_subagents, request, _NO_SUBAGENTS)
    async with _reaching(means, request) as (driver, launcher, workdir):
        found = means.redactor.model(await driver.list_subagents(launcher, workdir, request))
    items = [each.model_copy(update={"name": clip_name(each.name)}) for each in found.items]
    return found.model_copy(update={"items": items})


async def read_subagent(means: Means, request: ReadSubagent) -> FoundSteps:
    _require(_abilities(means, request).shows_subagents, request, _NO_SUBAGENTS)
    async with _reaching(means, request) as (driver, launcher, workdir):
        steps = await driver.read_subagent(launcher, workdir, request.engine_id)
    return FoundSteps(steps=clip_steps([means.redactor.model(step) for step in steps]))


@asynccontextmanager
async def _reaching(
    means: Means, request: ToEngine[Any]
) -> AsyncIterator[tuple[Driver, Launcher, Workdir]]:
    driver, program = locate_engine(means.home, request.engine)
    workdir = await asyncio.to_thread(resolve_workdir, means.home, request.workdir)
    confiner = Confiner(means.home, request.workdir.project_id, workdir, means.family)
    confiner = await confiner.settled(driver, NO_TURN)
    if workdir.tree:  # Its sessions outlast its clean-up, and an engine needs a folder to start in.
        await asyncio.to_thread(make_private_folder, workdir.folder)
    async with (
        confiner.sandbox(NO_TURN) as sandbox,
        confiner.launcher(driver, program, sandbox) as launcher,
    ):
        yield driver, launcher, workdir


async def _bind(means: Means, request: ToEngine[Any], session_ids: list[str]) -> None:
    for session_id in session_ids:
        await asyncio.to_thread(
            Bindings(means.home, request.engine, request.workdir).add, session_id
        )


def _abilities(means: Means, request: ToEngine[Any]) -> Abilities:
    return locate_engine(means.home, request.engine)[0].abilities


def _require(able: bool, request: ToEngine[Any], lack: str) -> None:
    if not able:
        raise ErrandRefused(Failure.ENGINE_UNSUPPORTED, f"The {request.engine} engine {lack}")
