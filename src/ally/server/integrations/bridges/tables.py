"""The tables of bridges: their accounts and chats, and the messages on their way in and out."""

from dataclasses import dataclass, field
from datetime import datetime

from sqlalchemy import BigInteger, Boolean, Index, Integer, Table, Text, UniqueConstraint, false

from ally.protocol.bridges import DeliveryFailure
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
from ally.server.integrations.bridges.outgoing import OutgoingMessage
from ally.server.integrations.bridges.service import Arrival


@dataclass(frozen=True)
class Fault:
    """A refusal by the service that will not pass by itself."""

    reason: str
    at: datetime  # When it was last met.


bridges = Table(
    "bridges",
    metadata,
    identity(),
    reference("workspace_id", "workspaces"),
    required("service", Text),
    required("position", BigInteger),  # How far it has followed the event log.
    required("caught_up_at", Moment),  # Nothing that was said before this is still to be fetched.
    # The lease. Only its holder connects, takes in and sends.
    optional("holder", Text),
    optional("held_until", Moment),
    required("connected", Boolean),
    optional("problem", Text),
    required("faults", Json(dict[str, Fault]), server_default="{}"),  # By what was refused.
    UniqueConstraint("workspace_id", "service"),
)

link_codes = Table(
    "bridge_link_codes",
    metadata,
    reference("person_id", "members", primary_key=True),
    required("digest", Text, unique=True),
    required("expires_at", Moment),
)

# The service's users. One with no person has been told how to link.
accounts = Table(
    "bridge_accounts",
    metadata,
    reference("bridge_id", "bridges", primary_key=True),
    required("user_id", Text, primary_key=True),
    required("created_at", Moment),
    reference("person_id", "members", nullable=True, index=True),
    optional("remote_chat_id", Text),  # Their private chat with the bot.
)

# A group has one row. A private chat has one for each DM that it has used, so that an agent's
# late answer still arrives, and what is said there goes to the current one.
chats = Table(
    "bridge_chats",
    metadata,
    identity(),
    reference("bridge_id", "bridges"),
    required("remote_chat_id", Text),
    reference("home_id", "conversations"),
    reference("maker_id", "members"),
    reference("agent_id", "members", nullable=True),
    required("private", Boolean),
    required("name", Text),
    required("position", BigInteger),  # Only later events are mirrored.
    required("created_at", Moment),
    required("current", Boolean),
    required("shared", Boolean, server_default=false()),  # Its maker knew that others are in it.
    UniqueConstraint("bridge_id", "home_id"),
    Index(None, "bridge_id", "remote_chat_id"),
)

# Each remote message that stands for a message of Ally's, or for an inbox entry.
message_links = Table(
    "bridge_crossings",
    metadata,
    reference("bridge_id", "bridges", primary_key=True),
    required("remote_id", Text, primary_key=True),
    required("created_at", Moment),
    optional("chat_id", Text, index=True),
    optional("subject_id", Text, index=True),
    optional("root_id", Text, index=True),  # Of the thread that the message is in.
    optional("topic_id", Text),
    required("heads", Text, server_default=""),  # A card's, as it was sent.
)

# A row outlives its `arrival`, which is cleared once applied, so that a copy is known as one.
arrivals = Table(
    "bridge_arrivals",
    metadata,
    reference("bridge_id", "bridges", primary_key=True),
    required("remote_id", Text, primary_key=True),
    required("remote_chat_id", Text),
    required("sent_at", Moment),
    required("received_at", Moment),
    optional("arrival", Json(Arrival)),
    required("pending", Boolean),
    required("begun", Boolean),  # A command takes several transactions, and is never begun twice.
    Index(None, "bridge_id", "pending", "received_at"),
)

# The outbox. A row goes once its send is confirmed.
outbox_items = Table(
    "bridge_deliveries",
    metadata,
    identity(),
    reference("bridge_id", "bridges"),
    required("number", BigInteger),
    required("part", Integer),
    required("key", Text),
    required("letter", Json(OutgoingMessage)),
    required("created_at", Moment),
    required("remote_chat_id", Text),
    optional("about_id", Text),
    optional("chat_id", Text),
    optional("conversation_id", Text),
    optional("person_id", Text),
    optional("subject_id", Text),
    optional("root_id", Text),
    optional("doubted_at", Moment),  # When the first send began that may have succeeded.
    optional("failure", Choice(DeliveryFailure)),
    optional("reason", Text),
    optional("failed_at", Moment),
    Index(None, "bridge_id", "number", "part"),
)


@dataclass(frozen=True)
class BridgeRecord:
    id: str
    workspace_id: str
    service: str
    position: int
    caught_up_at: datetime
    holder: str | None = None
    held_until: datetime | None = None
    connected: bool = False
    problem: str | None = None
    faults: dict[str, Fault] = field(default_factory=dict)


@dataclass(frozen=True)
class AccountRecord:
    bridge_id: str
    user_id: str
    created_at: datetime
    person_id: str | None = None
    remote_chat_id: str | None = None


@dataclass(frozen=True)
class ChatRecord:
    id: str
    bridge_id: str
    remote_chat_id: str
    home_id: str
    maker_id: str
    agent_id: str | None
    private: bool
    name: str
    position: int
    created_at: datetime
    current: bool = True
    shared: bool = False


@dataclass(frozen=True)
class MessageLinkRecord:
    bridge_id: str
    remote_id: str
    created_at: datetime
    chat_id: str | None
    subject_id: str | None
    root_id: str | None = None
    topic_id: str | None = None
    heads: str = ""


@dataclass(frozen=True)
class OutboxRecord:
    id: str
    bridge_id: str
    number: int
    part: int
    key: str
    letter: OutgoingMessage
    created_at: datetime
    remote_chat_id: str
    about_id: str | None = None
    chat_id: str | None = None
    conversation_id: str | None = None
    person_id: str | None = None
    subject_id: str | None = None
    root_id: str | None = None
    doubted_at: datetime | None = None
    failure: DeliveryFailure | None = None
    reason: str | None = None
    failed_at: datetime | None = None
