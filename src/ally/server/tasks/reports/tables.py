"""The reports that people have turned on."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Integer, Table, Text

from ally.protocol.reports import Period
from ally.server.core.schema import Choice, Moment, identity, metadata, reference, required

subscriptions = Table(
    "subscriptions",
    metadata,
    identity(),
    reference("workspace_id", "workspaces"),
    reference("person_id", "members"),
    reference("conversation_id", "conversations"),  # Where it is posted.
    reference("project_id", "projects", nullable=True),  # With none, it is about that conversation.
    required("period", Choice(Period)),
    required("hour", Integer),
    required("weekday", Integer),
    required("timezone", Text),
    required("since", Moment),  # Where the last one ended.
    required("next_run_at", Moment, index=True),
)


@dataclass(frozen=True)
class SubscriptionRecord:
    id: str
    workspace_id: str
    person_id: str
    conversation_id: str
    project_id: str | None
    period: Period
    hour: int
    weekday: int
    timezone: str
    since: datetime
    next_run_at: datetime
