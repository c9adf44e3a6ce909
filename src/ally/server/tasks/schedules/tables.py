"""Schedules, and what became of each of their occurrences."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Boolean, Integer, Table, Text, UniqueConstraint

from ally.protocol.messages import ScheduleLabel
from ally.protocol.schedules import Brief, FiringOutcome, ScheduleState, When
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
from ally.server.people.actors import Lineage

ENDED = (ScheduleState.FINISHED, ScheduleState.CANCELLED)

schedules = Table(
    "schedules",
    metadata,
    identity(),
    reference("workspace_id", "workspaces"),
    reference("agent_id", "agents", index=True),
    reference("conversation_id", "conversations"),
    reference("home_id", "conversations"),
    reference("creator_id", "members"),
    required("lineage", Json(Lineage)),  # Those behind its brief as it now stands.
    required("when", Json(When)),  # Always with a zone.
    required("brief", Json(Brief)),
    required("created_at", Moment),
    required("state", Choice(ScheduleState)),
    optional("next_run_at", Moment, index=True),  # Set exactly while it is active.
    required("failures", Integer),
)

firings = Table(
    "firings",
    metadata,
    identity(),
    reference("schedule_id", "schedules"),
    required("due_at", Moment),
    required("by_hand", Boolean),
    required("outcome", Choice(FiringOutcome)),
    required("count", Integer),
    required("explanation", Text),
    reference("run_id", "runs", nullable=True, index=True),
    UniqueConstraint("schedule_id", "due_at", "by_hand"),
)


@dataclass(frozen=True)
class ScheduleRecord:
    id: str
    workspace_id: str
    agent_id: str
    conversation_id: str
    home_id: str
    creator_id: str
    lineage: Lineage
    when: When
    brief: Brief
    created_at: datetime
    next_run_at: datetime | None
    state: ScheduleState = ScheduleState.ACTIVE
    failures: int = 0

    @property
    def author_id(self) -> str:
        return self.lineage.originator_id

    @property
    def label(self) -> ScheduleLabel:
        return ScheduleLabel(id=self.id, title=self.brief.title)


@dataclass(frozen=True)
class FiringRecord:
    id: str
    schedule_id: str
    due_at: datetime
    outcome: FiringOutcome
    by_hand: bool = False
    count: int = 1
    explanation: str = ""
    run_id: str | None = None
