"""Conversations, who is in them, and how far each has read."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import BigInteger, Boolean, Index, Table, Text, UniqueConstraint, false

from ally.protocol.conversations import ConversationKind, NotificationLevel
from ally.protocol.workdirs import Provider
from ally.server.core.schema import (
    Choice,
    Moment,
    identity,
    metadata,
    optional,
    reference,
    required,
)

conversations = Table(
    "conversations",
    metadata,
    identity(),
    reference("workspace_id", "workspaces"),
    required("kind", Choice(ConversationKind)),
    # What makes it the only one of its kind: a channel's name, a DM's members, a thread's root,
    # a task's board and number.
    required("key", Text),
    # Its top-level conversation: the channel or DM that it is, or lies in.
    reference("home_id", "conversations", index=True),
    reference("creator_id", "members"),
    required("created_at", Moment),
    required("private", Boolean),
    required("name", Text),
    required("topic", Text),
    required("archived", Boolean),
    optional("root_id", Text),
    optional("brief_id", Text),  # The message that holds a task's title and description now.
    optional("provider", Choice(Provider)),  # Of a task's workdirs, if one was chosen.
    required("last_seq", BigInteger),
    optional("last_message_at", Moment),
    UniqueConstraint("workspace_id", "kind", "key"),
)

# Each conversation with itself and with each of its ancestors.
source_chains = Table(
    "source_chains",
    metadata,
    reference("conversation_id", "conversations", primary_key=True),
    reference("ancestor_id", "conversations", primary_key=True, index=True),
)

# The members of a channel or DM. This alone decides who can read what lies below it.
memberships = Table(
    "memberships",
    metadata,
    reference("conversation_id", "conversations", primary_key=True),
    reference("member_id", "members", primary_key=True, index=True),
)

# Those who take part in a thread, or watch a task. This decides attention, never access.
participants = Table(
    "participants",
    metadata,
    reference("conversation_id", "conversations", primary_key=True),
    reference("member_id", "members", primary_key=True),
    required("wakes", Boolean),  # Whether a plain message there wakes it, if it is an agent.
    # Only a thread's participants have these two, which `followers.py` keeps current.
    optional("last_reply_at", Moment),
    required("unread", Boolean, server_default=false()),
    Index("ix_participants_latest", "member_id", "last_reply_at", "conversation_id"),
    Index("ix_participants_unread", "member_id", "unread", "conversation_id"),
)

notification_levels = Table(
    "notification_levels",
    metadata,
    reference("conversation_id", "conversations", primary_key=True),
    reference("person_id", "members", primary_key=True),
    required("level", Choice(NotificationLevel)),
)

read_cursors = Table(
    "read_cursors",
    metadata,
    reference("member_id", "members", primary_key=True),
    reference("conversation_id", "conversations", primary_key=True),
    required("seq", BigInteger),
)


@dataclass(frozen=True)
class ConversationRecord:
    id: str
    workspace_id: str
    kind: ConversationKind
    key: str
    home_id: str
    creator_id: str
    created_at: datetime
    private: bool
    name: str = ""
    topic: str = ""
    archived: bool = False
    root_id: str | None = None
    brief_id: str | None = None
    provider: Provider | None = None
    last_seq: int = 0
    last_message_at: datetime | None = None

    @property
    def is_top_level(self) -> bool:
        return self.id == self.home_id

    @property
    def member_ids(self) -> list[str]:
        """A DM's members, which never change."""
        return self.key.split() if self.kind is ConversationKind.DM else []


def dm_key(*member_ids: str) -> str:
    return " ".join(sorted(set(member_ids)))


def task_key(home_id: str, number: int) -> str:
    return f"{home_id}/{number}"
