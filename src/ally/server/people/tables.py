"""Members, their tokens and one-time links, and the audit log."""

from dataclasses import dataclass, field
from datetime import datetime

from sqlalchemy import Boolean, Index, Table, Text, UniqueConstraint

from ally.protocol.audit import Audited
from ally.protocol.members import Language, LinkPurpose, MemberKind, TokenScope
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

members = Table(
    "members",
    metadata,
    identity(),
    reference("workspace_id", "workspaces"),
    required("kind", Choice(MemberKind)),
    required("handle", Text),
    required("handle_key", Text),
    required("display_name", Text),
    required("created_at", Moment),
    reference("owner_id", "members", nullable=True, index=True),
    required("admin", Boolean),
    required("active", Boolean),
    required("timezone", Text),
    required("language", Choice(Language)),
    optional("password_hash", Text),
    UniqueConstraint("workspace_id", "handle_key"),
)

tokens = Table(
    "tokens",
    metadata,
    identity(),
    reference("member_id", "members", index=True),
    required("digest", Text, unique=True),
    required("name", Text),
    required("created_at", Moment),
    required("scope", Choice(TokenScope)),
    optional("conversation_ids", Json(tuple[str, ...])),
    optional("expires_at", Moment),
)

links = Table(
    "links",
    metadata,
    required("digest", Text, primary_key=True),
    required("purpose", Choice(LinkPurpose)),
    # Who invites, or who is to be signed in.
    reference("member_id", "members", index=True),
    required("expires_at", Moment),
)


audit_entries = Table(
    "audit_entries",
    metadata,
    identity(),
    reference("workspace_id", "workspaces"),
    required("created_at", Moment),
    required("actor_id", Text),
    required("action", Choice(Audited)),
    required("subject_id", Text),
    required("detail", Json(dict[str, str])),
    Index(None, "workspace_id", "created_at"),
)


@dataclass(frozen=True)
class MemberRecord:
    id: str
    workspace_id: str
    kind: MemberKind
    handle: str
    handle_key: str
    display_name: str
    created_at: datetime
    owner_id: str | None = None
    admin: bool = False
    active: bool = True
    timezone: str = "UTC"
    language: Language = Language.ENGLISH
    password_hash: str | None = field(default=None, repr=False)


@dataclass(frozen=True)
class OneTimeLinkRecord:
    digest: str
    purpose: LinkPurpose
    member_id: str
    expires_at: datetime

    @property
    def signs_in_id(self) -> str | None:
        """Whom it signs in. An invite makes someone new."""
        return None if self.purpose is LinkPurpose.INVITE else self.member_id
