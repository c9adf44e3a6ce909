"""Subagents. Each one that was ever reported or listed is kept, so that none vanishes."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Boolean, Table, Text, UniqueConstraint

from ally.protocol.subagents import SubagentState
from ally.server.core.schema import (
    Choice,
    Json,
    Moment,
    identity,
    metadata,
    optional,
    reference,
    required,
)

AT_WORK = (SubagentState.RUNNING, SubagentState.WAITING_FOR_APPROVAL)

subagents = Table(
    "subagents",
    metadata,
    identity(),
    reference("session_id", "sessions"),
    required("engine_id", Text),
    optional("parent_engine_id", Text),
    required("name", Text),
    required("state", Choice(SubagentState)),
    required("archived", Boolean),
    required("updated_at", Moment),
    required("run_ids", Json(tuple[str, ...])),  # The runs that reported it.
    UniqueConstraint("session_id", "engine_id"),
)


@dataclass(frozen=True)
class SubagentRecord:
    id: str
    session_id: str
    engine_id: str
    parent_engine_id: str | None
    name: str
    state: SubagentState
    archived: bool
    updated_at: datetime
    run_ids: tuple[str, ...] = ()
