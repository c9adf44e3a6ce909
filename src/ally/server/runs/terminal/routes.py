"""Routes for the terminal sessions of one's own project."""

from typing import Annotated

from fastapi import Depends, Query

from ally.protocol.errands import EngineId
from ally.protocol.machines import Engine, Project
from ally.protocol.terminal import TerminalSessions, TerminalTranscript
from ally.server.agents.machines.projects import access_own_project
from ally.server.core.http.routers import api_router
from ally.server.people.callers import Person
from ally.server.runs.terminal import read

router = api_router("sessions", prefix="/projects/{project_id}/terminal-sessions")


async def _own_project(caller: Person, project_id: str) -> Project:
    return await caller.read(access_own_project, project_id)


OwnProject = Annotated[Project, Depends(_own_project)]


@router.get("")
async def list_terminal_sessions(caller: Person, project: OwnProject) -> TerminalSessions:
    return await read.list_sessions(caller, project)


@router.get("/{engine}/{key}")
async def read_terminal_session(
    caller: Person,
    project: OwnProject,
    engine: Engine,
    key: EngineId,
    subagent: EngineId | None = None,
    before: Annotated[int | None, Query(ge=0, lt=2**31)] = None,
) -> TerminalTranscript:
    return await read.read_session(
        caller, project, engine, key, subagent_id=subagent, before=before
    )
