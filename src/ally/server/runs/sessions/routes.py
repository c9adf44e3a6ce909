"""Routes for an owner's sessions."""

from typing import Annotated

from fastapi import Query

from ally.protocol.sessions import (
    Handover,
    NewSession,
    Placement,
    Session,
    SessionChange,
    SessionFilter,
    Sessions,
)
from ally.server.core.http.routers import api_router
from ally.server.people.callers import Person
from ally.server.runs.sessions import choose, engine, queries

router = api_router("sessions")


@router.get("/agents/{agent_id}/sessions")
async def list_sessions(
    caller: Person, agent_id: str, asked: Annotated[SessionFilter, Query()]
) -> Sessions:
    return await engine.list_sessions(caller, agent_id, asked)


@router.post("/conversations/{conversation_id}/sessions")
async def start_session(caller: Person, conversation_id: str, new: NewSession) -> Session:
    return await caller.write(choose.start_session, conversation_id, new)


@router.get("/sessions/{session_id}")
async def get_session(caller: Person, session_id: str) -> Session:
    return await caller.read(queries.get_session, session_id)


@router.patch("/sessions/{session_id}")
async def change_session(caller: Person, session_id: str, change: SessionChange) -> Session:
    return await engine.change_session(caller, session_id, change)


@router.post("/sessions/{session_id}/resume")
async def resume_session(
    caller: Person, session_id: str, placement: Placement | None = None
) -> Session:
    return await caller.write(choose.resume_session, session_id, placement or Placement())


@router.post("/sessions/{session_id}/fork")
async def fork_session(
    caller: Person, session_id: str, placement: Placement | None = None
) -> Session:
    return await engine.fork_session(caller, session_id, placement or Placement())


@router.get("/sessions/{session_id}/handover")
async def hand_over_session(caller: Person, session_id: str) -> Handover:
    return await caller.read(engine.hand_over, session_id)
