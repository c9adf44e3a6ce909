"""The table of push subscriptions. Each belongs to a browser's token, and goes when that does."""

from dataclasses import dataclass, field
from datetime import datetime

from sqlalchemy import BigInteger, Column, ForeignKey, Table, Text

from ally.server.core.schema import Moment, identity, metadata, reference, required

push_subscriptions = Table(
    "push_subscriptions",
    metadata,
    identity(),
    reference("workspace_id", "workspaces"),
    reference("person_id", "members"),
    Column(
        "token_id", Text, ForeignKey("tokens.id", ondelete="CASCADE"), nullable=False, unique=True
    ),
    required("endpoint", Text),
    required("p256dh", Text),
    required("auth", Text),
    required("position", BigInteger),  # Inbox entries up to here have been dealt with.
    required("not_before", Moment),  # Ahead while a replica is sending, and after a failure.
)


@dataclass(frozen=True)
class SubscriptionRecord:
    id: str
    workspace_id: str
    person_id: str
    token_id: str
    endpoint: str = field(repr=False)
    p256dh: str
    auth: str = field(repr=False)
    position: int
    not_before: datetime
