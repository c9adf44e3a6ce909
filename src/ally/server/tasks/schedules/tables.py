"""Schedules, and what became of each of their occurrences."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Boolean, Integer, Table, Text, UniqueConstraint

from ally.protocol.schedules import FiringOutcome, When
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
from ally.server.people.actors import TriggerKind
from ally.server.tasks.triggers.tables import TriggerRecord, trigger_columns

schedules = Table(
    "schedules",
    metadata,
    *trigger_columns(),
    required("when", Json(When)),  # Always with a zone.
    optional("next_run_at", Moment, index=True),  # Set exactly while it is active.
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


@dataclass(frozen=True, kw_only=True)
class ScheduleRecord(TriggerRecord):
    when: When
    next_run_at: datetime | None

    @property
    def kind(self) -> TriggerKind:
        return TriggerKind.SCHEDULE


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
