"""Inbox entries. They point at what happened and copy none of it."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import BigInteger, Boolean, Index, Table, Text

from ally.protocol.inbox import InboxKind
from ally.server.core.schema import (
    Choice,
    Moment,
    identity,
    metadata,
    optional,
    reference,
    required,
)

inbox_entries = Table(
    "inbox_entries",
    metadata,
    identity(),
    reference("person_id", "members"),
    required("position", BigInteger),
    required("kind", Choice(InboxKind)),
    reference("conversation_id", "conversations", index=True),
    reference("home_id", "conversations"),
    reference("from_id", "members"),
    required("created_at", Moment),
    reference("message_id", "messages", nullable=True, index=True),
    optional("run_id", Text, index=True),
    optional("approval_id", Text),
    required("done", Boolean),
    Index(None, "person_id", "done", "position"),
)


@dataclass(frozen=True)
class InboxRecord:
    id: str
    person_id: str
    position: int
    kind: InboxKind
    conversation_id: str
    home_id: str
    from_id: str
    created_at: datetime
    message_id: str | None = None
    run_id: str | None = None
    approval_id: str | None = None
    done: bool = False
