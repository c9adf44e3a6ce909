"""The audit log: changes to who can reach what."""

from datetime import datetime

from pydantic import Field

from ally.protocol.base import OpenEnum, Resource


class Audited(OpenEnum):
    WORKSPACE_CREATED = "workspace_created"
    JOINED = "joined"
    SIGNED_IN = "signed_in"
    PASSWORD_CHANGED = "password_changed"
    SSO_CONFIGURED = "sso_configured"
    SSO_LINKED = "sso_linked"
    SSO_UNLINKED = "sso_unlinked"
    TERMINAL_CONFIRMED = "terminal_confirmed"
    LINK_ISSUED = "link_issued"
    TOKEN_CREATED = "token_created"
    TOKEN_REVOKED = "token_revoked"
    DEACTIVATED = "deactivated"
    REACTIVATED = "reactivated"
    MEMBER_ADDED = "member_added"
    MEMBER_REMOVED = "member_removed"
    CHANNEL_ARCHIVED = "channel_archived"
    GRANT_GIVEN = "grant_given"
    GRANT_ENDED = "grant_ended"
    MACHINE_ADMITTED = "machine_admitted"
    MACHINE_REVOKED = "machine_revoked"
    AGENT_CONFIGURED = "agent_configured"
    WAKE_APPROVED = "wake_approved"
    APPROVAL_ANSWERED = "approval_answered"
    ALLOWANCE_WITHDRAWN = "allowance_withdrawn"
    FORGE_CONFIGURED = "forge_configured"
    TEXT_RELEASED = "text_released"
    WORKDIR_CHOSEN = "workdir_chosen"
    BRIDGE_CHANGED = "bridge_changed"
    HOOK_CREATED = "hook_created"
    HOOK_CHANGED = "hook_changed"
    HOOK_ROTATED = "hook_rotated"
    HOOK_CANCELLED = "hook_cancelled"
    PRICE_CHANGED = "price_changed"
    ADDRESS_SET = "address_set"
    ADDRESS_FORGOTTEN = "address_forgotten"


class AuditEntry(Resource):
    """One change in the audit log.

    It holds ids and settings, and never anyone's words or a private channel's name.
    """

    id: str
    created_at: datetime
    actor_id: str
    action: Audited
    subject_id: str = Field(description="The member, machine, token or other thing acted on.")
    detail: dict[str, str]
