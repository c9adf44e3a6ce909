"""The tables of messages, and of their attachments, quotes, reactions and search entries."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import BigInteger, Boolean, Index, Integer, Table, Text, UniqueConstraint, column

from ally.protocol.entries import Entry
from ally.protocol.messages import (
    Attachment,
    MessageKind,
    Outsider,
    Quoted,
    RoutingMode,
    Verdict,
)
from ally.protocol.reviews import Review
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
from ally.server.people.actors import TriggerLabel

_IS_ENTRY = column("entry").is_not(None)

messages = Table(
    "messages",
    metadata,
    identity(),
    reference("conversation_id", "conversations"),
    required("seq", BigInteger),
    required("kind", Choice(MessageKind)),
    required("text", Text),
    required("created_at", Moment),
    # When its current text was written, by the clock and by the log: grants are judged by these.
    required("written_at", Moment),
    required("written_position", BigInteger),
    optional("edited_at", Moment),
    required("deleted", Boolean),
    required("quoted", Json(tuple[Quoted, ...])),
    reference("author_id", "members", nullable=True),
    # The person behind it: its human author, or the originator of the run that wrote it.
    reference("principal_id", "members", nullable=True),
    optional("outsider", Json(Outsider)),  # Who spoke through that person's account.
    required("outsider_led", Boolean),  # An outsider wrote it, or led to the run that did.
    required("untrusted", Boolean),  # That outsider is not trusted.
    optional("client_id", Text),
    optional("run_id", Text),
    optional("notice", Text),
    optional("entry", Json(Entry)),
    optional("review", Json(Review)),
    optional("schedule", Json(TriggerLabel)),  # Or its hook.
    reference("refers_to_id", "messages", nullable=True),
    reference("task_id", "conversations", nullable=True),
    # For a word from Ally that wakes an agent: the message whose chain that wake continues.
    reference("cause_id", "messages", nullable=True),
    required("mention_ids", Json(tuple[str, ...])),
    required("attachments", Json(tuple[Attachment, ...])),
    required("routing_mode", Choice(RoutingMode)),
    required("verdicts", Json(tuple[Verdict, ...])),
    UniqueConstraint("conversation_id", "seq"),
    UniqueConstraint("conversation_id", "author_id", "client_id"),
    Index(None, "conversation_id", "principal_id", "seq"),
    Index(None, "run_id"),
    Index(
        "ix_messages_entries",
        "kind",
        "created_at",
        sqlite_where=_IS_ENTRY,
        postgresql_where=_IS_ENTRY,
    ),
)
# Every prompt names the triggers' results that it leaves out, which are few among the messages.
_IS_RESULT = messages.c.schedule.is_not(None)
Index(
    "ix_messages_results",
    messages.c.conversation_id,
    messages.c.seq,
    sqlite_where=_IS_RESULT,
    postgresql_where=_IS_RESULT,
)

# From a file to the messages that carry it, for the check on each download.
attachments = Table(
    "attachments",
    metadata,
    reference("file_id", "files", primary_key=True),
    reference("message_id", "messages", primary_key=True, index=True),
)

# The files of sealed tasks. A row stays until that seal is lifted, whatever its message does.
sealed_files = Table(
    "sealed_files",
    metadata,
    reference("file_id", "files", primary_key=True),
    reference("task_id", "conversations", primary_key=True, index=True),
)

quote_sources = Table(
    "quote_sources",
    metadata,
    reference("source_id", "messages", primary_key=True),
    reference("quote_id", "messages", primary_key=True, index=True),
)

# The quotes that Ally made of a mention when it was approved once. They are deleted with it.
approval_quotes = Table(
    "approval_quotes",
    metadata,
    reference("message_id", "messages", primary_key=True),
    reference("quote_id", "messages", primary_key=True),
)

reactions = Table(
    "reactions",
    metadata,
    reference("message_id", "messages", primary_key=True),
    reference("member_id", "members", primary_key=True),
    required("emoji", Text, primary_key=True),
    reference("principal_id", "members"),
    reference("conversation_id", "conversations"),
    required("position", BigInteger),
    required("created_at", Moment),
    Index(None, "conversation_id", "position"),
)

search_entries = Table(
    "search_entries",
    metadata,
    required("number", Integer, primary_key=True),  # An integer, because FTS5 keys on no other.
    reference("message_id", "messages", unique=True),
    required("terms", Text),
)


@dataclass(frozen=True)
class MessageRecord:
    id: str
    conversation_id: str
    seq: int
    kind: MessageKind
    text: str
    created_at: datetime
    written_at: datetime
    written_position: int
    edited_at: datetime | None = None
    deleted: bool = False
    quoted: tuple[Quoted, ...] = ()
    author_id: str | None = None
    principal_id: str | None = None
    outsider: Outsider | None = None
    outsider_led: bool = False
    untrusted: bool = False
    client_id: str | None = None
    run_id: str | None = None
    notice: str | None = None
    entry: Entry | None = None
    review: Review | None = None
    schedule: TriggerLabel | None = None
    refers_to_id: str | None = None
    task_id: str | None = None
    cause_id: str | None = None
    mention_ids: tuple[str, ...] = ()
    attachments: tuple[Attachment, ...] = ()
    routing_mode: RoutingMode = RoutingMode.SILENT
    verdicts: tuple[Verdict, ...] = ()
