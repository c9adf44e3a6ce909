"""The columns that every trigger has."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Column, Integer

from ally.protocol.schedules import Brief, ScheduleState
from ally.server.core.schema import Choice, Json, Moment, identity, reference, required
from ally.server.people.actors import Lineage, TriggerKind, TriggerLabel

ENDED = (ScheduleState.FINISHED, ScheduleState.CANCELLED)


def trigger_columns() -> list[Column[Any]]:
    return [
        identity(),
        reference("workspace_id", "workspaces"),
        reference("agent_id", "agents", index=True),
        reference("conversation_id", "conversations"),
        reference("home_id", "conversations"),
        reference("creator_id", "members"),
        required("lineage", Json(Lineage)),  # Those behind its brief as it now stands.
        required("brief", Json(Brief)),
        required("created_at", Moment),
        required("state", Choice(ScheduleState)),
        required("failures", Integer),
    ]


@dataclass(frozen=True, kw_only=True)
class TriggerRecord(ABC):
    id: str
    workspace_id: str
    agent_id: str
    conversation_id: str
    home_id: str
    creator_id: str
    lineage: Lineage
    brief: Brief
    created_at: datetime
    state: ScheduleState = ScheduleState.ACTIVE
    failures: int = 0

    @property
    @abstractmethod
    def kind(self) -> TriggerKind: ...

    @property
    def author_id(self) -> str:
        return self.lineage.originator_id

    @property
    def label(self) -> TriggerLabel:
        return TriggerLabel(id=self.id, title=self.brief.title, kind=self.kind)
