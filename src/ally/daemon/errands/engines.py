"""Errands to an engine: its sessions, and its record of their subagents."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from ally.daemon.core.redaction import clip_name, clip_steps
from ally.daemon.engines.drivers import locate_engine
from ally.daemon.engines.interface import Driver
from ally.daemon.engines.sandbox_builder import NO_TURN, SandboxBuilder
from ally.daemon.engines.session_bindings import SessionBindings
from ally.daemon.errands.interface import ErrandContext, ErrandRefused
from ally.daemon.hosting.launcher import Launcher
from ally.daemon.workdirs import resolve_workdir
from ally.daemon.workdirs.interface import Workdir
from ally.home import make_private_folder
from ally.protocol.base import Empty
from ally.protocol.errands.engines import (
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


async def list_sessions(context: ErrandContext, request: ListSessions) -> FoundSessions:
    _require(_abilities(context, request).lists_sessions, request, _NO_LIST)
    async with _open_engine(context, request) as (driver, launcher, workdir):
        found = (await driver.list_sessions(launcher, workdir))[:MAX_SESSIONS]
    await _bind(context, request, [session.engine_session_id for session in found])
    titles = [clip_name(context.redactor.text(session.title)) for session in found]
    items = [s.model_copy(update={"title": title}) for s, title in zip(found, titles, strict=True)]
    return FoundSessions(items=items)


async def fork_session(context: ErrandContext, request: ForkSession) -> Forked:
    """Fork a session, which must belong to this workdir.

    A fork would otherwise carry a session from one workdir into another.
    """
    _require(_abilities(context, request).forks, request, _NO_FORK)
    SessionBindings(context.home, request.engine, request.workdir).require(
        request.engine_session_id
    )
    async with _open_engine(context, request) as (driver, launcher, workdir):
        fork_id = await driver.fork_session(launcher, workdir, request.engine_session_id)
    await _bind(context, request, [fork_id])
    return Forked(engine_session_id=fork_id)


async def change_session(context: ErrandContext, request: ChangeSession) -> Empty:
    async with _open_engine(context, request) as (driver, launcher, workdir):
        await driver.change_session(launcher, workdir, request)
    return Empty()


async def list_subagents(context: ErrandContext, request: ListSubagents) -> FoundSubagents:
    _require(_abilities(context, request).shows_subagents, request, _NO_SUBAGENTS)
    async with _open_engine(context, request) as (driver, launcher, workdir):
        found = context.redactor.model(await driver.list_subagents(launcher, workdir, request))
    items = [each.model_copy(update={"name": clip_name(each.name)}) for each in found.items]
    return found.model_copy(update={"items": items})


async def read_subagent(context: ErrandContext, request: ReadSubagent) -> FoundSteps:
    _require(_abilities(context, request).shows_subagents, request, _NO_SUBAGENTS)
    async with _open_engine(context, request) as (driver, launcher, workdir):
        steps = await driver.read_subagent(launcher, workdir, request.engine_id)
    return FoundSteps(steps=clip_steps([context.redactor.model(step) for step in steps]))


@asynccontextmanager
async def _open_engine(
    context: ErrandContext, request: ToEngine[Any]
) -> AsyncIterator[tuple[Driver, Launcher, Workdir]]:
    driver, program = locate_engine(context.home, request.engine)
    workdir = await asyncio.to_thread(resolve_workdir, context.home, request.workdir)
    builder = SandboxBuilder(context.home, request.workdir.project_id, workdir, context.processes)
    builder = await builder.prepared(driver, NO_TURN)
    if (
        workdir.worktree
    ):  # Its sessions outlast its clean-up, and an engine needs a folder to start in.
        await asyncio.to_thread(make_private_folder, workdir.folder)
    async with (
        builder.sandbox(NO_TURN) as sandbox,
        builder.launcher(driver, program, sandbox) as launcher,
    ):
        yield driver, launcher, workdir


async def _bind(context: ErrandContext, request: ToEngine[Any], session_ids: list[str]) -> None:
    for session_id in session_ids:
        await asyncio.to_thread(
            SessionBindings(context.home, request.engine, request.workdir).add, session_id
        )


def _abilities(context: ErrandContext, request: ToEngine[Any]) -> Abilities:
    return locate_engine(context.home, request.engine)[0].abilities


def _require(able: bool, request: ToEngine[Any], lack: str) -> None:
    if not able:
        raise ErrandRefused(Failure.ENGINE_UNSUPPORTED, f"The {request.engine} engine {lack}")
