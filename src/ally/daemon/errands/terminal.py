"""Errands about the sessions that the owner runs in a terminal, in a project or below it."""

import asyncio
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from ally.daemon.core.redaction import Redactor, clip_name, clip_steps
from ally.daemon.engines.continued import continued_among
from ally.daemon.engines.stored import EPOCH, SessionStore, StoredSession
from ally.daemon.engines.stores import engines_with_sessions, read_store, read_stores
from ally.daemon.engines.turn_log import TurnLog
from ally.daemon.errands.interface import ErrandContext, ErrandRefused
from ally.daemon.memory.credentials import CredentialRedactor
from ally.daemon.memory.terminal import TerminalArchiver
from ally.daemon.workdirs import resolve_workdir
from ally.protocol.errands.engines import (
    MOST_TERMINAL_SESSIONS,
    FoundTerminalSession,
    FoundTerminalSessions,
    FoundTerminalTranscript,
    ListTerminalSessions,
    ReadTerminalSession,
    ReadTerminalWork,
    TerminalWork,
)
from ally.protocol.machines import Engine
from ally.protocol.terminal import TerminalSession

PAGE_STEPS = 200


async def list_sessions(
    context: ErrandContext, request: ListTerminalSessions
) -> FoundTerminalSessions:
    project = (await asyncio.to_thread(resolve_workdir, context.home, request.workdir)).folder
    redactor = CredentialRedactor(context.redactor)

    def describe(
        engine: Engine, sessions: list[StoredSession], continued: set[str]
    ) -> Iterator[FoundTerminalSession]:
        log = TurnLog(context.home, engine)
        for each in sessions:
            turns = log.read(each.id)
            by_hand = turns.opened_in_terminal or each.id in continued
            if by_hand or not turns.begun_by_ally:
                shown = _show(engine, each, project, redactor)
                yield FoundTerminalSession(session=shown, continued=by_hand)

    async def read(engine: Engine, store: SessionStore) -> list[FoundTerminalSession]:
        sessions = await store.sessions(project, EPOCH)
        continued = await continued_among(context.home, engine, store, sessions)
        return await asyncio.to_thread(list, describe(engine, sessions, continued))

    def used_at(found: FoundTerminalSession) -> datetime:
        return found.session.used_at

    found, problems = await read_stores(context.home, read)
    newest = sorted(found, key=used_at, reverse=True)[:MOST_TERMINAL_SESSIONS]
    return FoundTerminalSessions(items=newest, problems=problems)


async def read_session(
    context: ErrandContext, request: ReadTerminalSession
) -> FoundTerminalTranscript:
    project = (await asyncio.to_thread(resolve_workdir, context.home, request.workdir)).folder
    redactor = CredentialRedactor(context.redactor)

    async def read(store: SessionStore) -> FoundTerminalTranscript:
        session = await store.find(request.key)
        if session is None or not session.folder.is_relative_to(project):
            raise _no_such_session()
        subagents = await store.subagents(session)
        if request.subagent_id not in (None, *(each.engine_id for each in subagents.items)):
            raise _no_such_session()
        steps = (await store.steps(session, request.subagent_id))[: request.before]
        page = [each.step for each in steps[-PAGE_STEPS:]]
        return FoundTerminalTranscript(
            session=_show(request.engine, session, project, redactor),
            subagents=[
                each.model_copy(update={"name": clip_name(redactor.text(each.name))})
                for each in subagents.items
            ],
            gap=subagents.gap,
            steps=await asyncio.to_thread(lambda: clip_steps(list(map(redactor.step, page)))),
            earlier=len(steps) - len(page),
        )

    if request.engine not in await asyncio.to_thread(engines_with_sessions, context.home):
        raise _no_such_session()
    return await read_store(context.home, request.engine, read)


async def read_work(context: ErrandContext, request: ReadTerminalWork) -> TerminalWork:
    project = (await asyncio.to_thread(resolve_workdir, context.home, request.workdir)).folder
    archiver = TerminalArchiver(context.home, request.workdir.project_id, project, context.clock)
    problems = await archiver.catch_up(request.owner, context.redactor)
    records = await asyncio.to_thread(archiver.records_since, request.since)
    return TerminalWork(records=records, problems=problems)


def _show(
    engine: Engine, session: StoredSession, project: Path, redactor: Redactor
) -> TerminalSession:
    return TerminalSession(
        engine=engine,
        key=session.id,
        title=clip_name(redactor.text(session.title)),
        folder="/".join(session.folder.relative_to(project).parts),
        used_at=session.used_at,
    )


def _no_such_session() -> ErrandRefused:
    sentence = "This project has no such terminal session or subagent. It may have been deleted."
    return ErrandRefused("no_such_terminal_session", sentence)
