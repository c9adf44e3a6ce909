"""The tables of grants.

None is ever deleted, since it still decides for the time that it covered.
"""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import BigInteger, Index, Table, UniqueConstraint

from ally.server.core.schema import Moment, identity, metadata, optional, reference, required

# One owner's sharing record for one conversation. Neither it nor its id ever leaves the server.
scope_executions = Table(
    "scope_executions",
    metadata,
    identity(),
    reference("owner_id", "members"),
    reference("conversation_id", "conversations"),
    UniqueConstraint("conversation_id", "owner_id"),
)

# A grant begins and ends at log positions, which order it against messages exactly.
grants = Table(
    "grants",
    metadata,
    identity(),
    reference("scope_execution_id", "scope_executions"),
    reference("person_id", "members"),
    required("created_at", Moment),
    required("start_position", BigInteger),
    optional("expires_at", Moment),
    optional("ended_at", Moment),
    optional("end_position", BigInteger),
    reference("ended_by_id", "members", nullable=True),
    Index(None, "scope_execution_id", "person_id"),
)

adoptions = Table(
    "adoptions",
    metadata,
    reference("owner_id", "members", primary_key=True),
    reference("message_id", "messages", primary_key=True),
)


@dataclass(frozen=True)
class GrantRecord:
    """A row of `grants`, with its owner and its conversation."""

    id: str
    scope_execution_id: str
    person_id: str
    created_at: datetime
    start_position: int
    expires_at: datetime | None
    ended_at: datetime | None
    end_position: int | None
    ended_by_id: str | None
    owner_id: str
    conversation_id: str

    def is_active(self, now: datetime) -> bool:
        return self.ended_at is None and (self.expires_at is None or now < self.expires_at)
