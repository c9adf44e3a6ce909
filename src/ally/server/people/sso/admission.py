"""Whom a workspace's rules admit, by what its provider says of them."""

from enum import StrEnum

from ally.server.core.errors import Forbidden
from ally.server.people.tables import Identity, ProviderRecord


class Rule(StrEnum):
    DOMAIN = "domain"
    GROUP = "group"


def admitting_rule(provider: ProviderRecord, identity: Identity) -> Rule | None:
    if identity.email_verified and _is_at_a_domain(provider, identity):
        return Rule.DOMAIN
    return Rule.GROUP if set(identity.groups) & set(provider.groups) else None


def is_still_admitted(provider: ProviderRecord, identity: Identity) -> bool:
    """Whether someone who joined by a rule may return. Removing every rule shuts nobody out."""
    return not (provider.domains or provider.groups) or bool(admitting_rule(provider, identity))


def not_admitted(provider: ProviderRecord, identity: Identity) -> Forbidden:
    if _is_at_a_domain(provider, identity):
        return Forbidden(
            "email_unverified",
            f"{provider.name} does not say that {identity.email} is verified. "
            "Verify it there, or ask an admin for an invite.",
        )
    return Forbidden(
        "not_admitted",
        f"{identity.label} is not admitted to this workspace. Ask an admin for an invite. "
        "If you have an account here, sign in another way and link it in Settings.",
    )


def _is_at_a_domain(provider: ProviderRecord, identity: Identity) -> bool:
    mailbox, _, domain = identity.email.rpartition("@")
    # Some letters beyond ASCII have an ASCII letter for their lower case.
    return bool(mailbox) and domain.isascii() and domain.lower() in provider.domains
