"""Members, the ways in which they sign in, and the audit log."""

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


@dataclass(frozen=True)
class Identity:
    """What a single sign-on provider says of someone."""

    issuer: str
    client_id: str
    subject: str
    email: str = ""
    email_verified: bool = False
    groups: tuple[str, ...] = ()  # Only those that the workspace's rules name.
    username: str = ""
    name: str = ""

    @property
    def label(self) -> str:
        return self.email or self.username or self.subject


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

terminal_sign_ins = Table(
    "terminal_sign_ins",
    metadata,
    required("digest", Text, primary_key=True),
    reference("workspace_id", "workspaces"),
    required("code", Text, unique=True),
    required("expires_at", Moment),
    optional("token_id", Text),  # The token that confirmed it.
)

sso_providers = Table(
    "sso_providers",
    metadata,
    reference("id", "workspaces", primary_key=True),
    required("name", Text),
    required("issuer", Text),
    required("client_id", Text),
    required("client_secret", Text),
    required("domains", Json(tuple[str, ...])),
    required("groups", Json(tuple[str, ...])),
    required("groups_claim", Text),
    required("passwords", Boolean),
)

sso_accounts = Table(
    "sso_accounts",
    metadata,
    identity(),
    reference("workspace_id", "workspaces"),
    reference("member_id", "members", index=True),
    required("issuer", Text),
    required("subject", Text),
    required("client_id", Text),  # Through which it last came.
    required("label", Text),
    # Its person joined by a domain or a group, so each sign-in is held to the rules.
    required("by_rule", Boolean),
    # An unlinked account is remembered, or a rule would admit its person again as someone new.
    required("linked", Boolean),
    UniqueConstraint("workspace_id", "issuer", "subject"),
)

sso_attempts = Table(
    "sso_attempts",
    metadata,
    required("digest", Text, primary_key=True),
    reference("workspace_id", "workspaces"),
    required("expires_at", Moment),
    optional("link_digest", Text),  # The invite or reset that it began with.
    optional("token_id", Text),  # The token of a person who is linking their account.
    optional("identity", Json(Identity)),  # A newcomer, who has yet to choose a handle.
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


@dataclass(frozen=True)
class TerminalRecord:
    digest: str
    workspace_id: str
    code: str
    expires_at: datetime
    token_id: str | None = None


@dataclass(frozen=True)
class ProviderRecord:
    id: str
    name: str
    issuer: str
    client_id: str
    client_secret: str = field(repr=False)
    domains: tuple[str, ...] = ()
    groups: tuple[str, ...] = ()
    groups_claim: str = "groups"
    passwords: bool = True


@dataclass(frozen=True)
class AccountRecord:
    id: str
    workspace_id: str
    member_id: str
    issuer: str
    subject: str
    client_id: str
    label: str
    by_rule: bool
    linked: bool = True


@dataclass(frozen=True)
class AttemptRecord:
    digest: str
    workspace_id: str
    expires_at: datetime
    link_digest: str | None = None
    token_id: str | None = None
    identity: Identity | None = None
