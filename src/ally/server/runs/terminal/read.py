"""Asking a project's machine for its terminal sessions. The server stores nothing of them."""

from ally.protocol.errands.engines import (
    FoundTerminalSession,
    FoundTerminalTranscript,
    ListTerminalSessions,
    ReadTerminalSession,
)
from ally.protocol.machines import Engine, Project
from ally.protocol.sessions import Origin
from ally.protocol.subagents import Subagent
from ally.protocol.terminal import TerminalSession, TerminalSessions, TerminalTranscript
from ally.server.agents.errands.send import run_errand
from ally.server.agents.machines.projects import project_folder
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.callers import Caller
from ally.server.runs.sessions.queries import engine_sessions_of
from ally.server.runs.sessions.tables import sessions
from ally.server.runs.subagents.tables import SubagentRecord
from ally.server.runs.subagents.tree import arrange

LISTED = 200
_NO_RUN = ""


async def list_sessions(caller: Caller, project: Project) -> TerminalSessions:
    request = ListTerminalSessions(workdir=project_folder(project))
    found = await run_errand(caller, project.machine_id, request)
    own = await caller.read(_less_allys, found.items)
    return TerminalSessions(items=own[:LISTED], has_more=len(own) > LISTED, problems=found.problems)


async def read_session(
    caller: Caller,
    project: Project,
    engine: Engine,
    key: str,
    *,
    subagent_id: str | None,
    before: int | None,
) -> TerminalTranscript:
    request = ReadTerminalSession(
        workdir=project_folder(project),
        engine=engine,
        key=key,
        subagent_id=subagent_id,
        before=before,
    )
    found = await run_errand(caller, project.machine_id, request)
    return TerminalTranscript(
        session=found.session,
        subagents=_tree_of(found),
        subagents_problem=found.gap,
        steps=found.steps,
        earlier=found.earlier,
    )


def _less_allys(
    tx: Transaction, actor: Actor, found: list[FoundTerminalSession]
) -> list[TerminalSession]:
    """Leave out the sessions that Ally began or forked, unless the owner went on in a terminal."""
    own = engine_sessions_of(actor.member_id)
    listed = sessions.c.engine_session_id.in_([each.session.key for each in found])
    allys = set(tx.scalars(own.where(listed, sessions.c.origin != Origin.TERMINAL)))
    return [each.session for each in found if each.continued or each.session.key not in allys]


def _tree_of(found: FoundTerminalTranscript) -> list[Subagent]:
    records = [
        SubagentRecord(
            id=each.engine_id,
            session_id=found.session.key,
            run_ids=(_NO_RUN,),
            updated_at=each.updated_at or found.session.used_at,
            **each.model_dump(exclude={"updated_at"}),
        )
        for each in found.subagents
    ]
    return arrange(records, found.session.key, _NO_RUN)
