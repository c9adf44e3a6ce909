"""Choosing a workspace's provider, whom it admits, and whether passwords still work."""

from dataclasses import replace
from typing import Any
from urllib.parse import urlsplit

from sqlalchemy import select

from ally.protocol.audit import Audited
from ally.protocol.members import MemberKind
from ally.protocol.sso import Sso, SsoChange, SsoSettings, SsoSetup
from ally.server.core.errors import Conflict, Invalid
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor, require_admin
from ally.server.people.audit import audit
from ally.server.people.methods import access_provider, find_provider
from ally.server.people.sso.accounts import linked_account
from ally.server.people.sso.attempts import end_attempts, redirect_uri
from ally.server.people.tables import ProviderRecord, members, sso_accounts, sso_providers

DISCOVERY_PATH = "/.well-known/openid-configuration"


def get_sso(tx: Transaction, actor: Actor) -> Sso:
    provider = find_provider(tx)
    account = provider and linked_account(tx, provider, actor.member_id)
    return Sso(
        name=provider.name if provider else None,
        passwords=provider is None or provider.passwords,
        redirect_uri=redirect_uri(tx),
        account=account.label if account else None,
        settings=_show_settings(tx, provider) if provider and actor.admin else None,
    )


def propose_provider(tx: Transaction, actor: Actor, setup: SsoSetup) -> tuple[ProviderRecord, str]:
    """Return the provider that an admin asks for, to be tried, and the redirect URI."""
    require_admin(actor)
    issuer, secret = setup.issuer.removesuffix(DISCOVERY_PATH).rstrip("/"), setup.client_secret
    host, name = _host_of(issuer), setup.name
    # The stored secret goes to no other issuer, where an admin could read it.
    if (current := find_provider(tx)) and _is_same_client(current, issuer, setup.client_id):
        secret, name = secret or current.client_secret, name or current.name
    if secret is None:
        raise Invalid("secret_needed", "A new issuer or client needs its client secret.")
    proposed = ProviderRecord(tx.workspace_id, name or host, issuer, setup.client_id, secret)
    return proposed, redirect_uri(tx)


def set_provider(tx: Transaction, actor: Actor, tried: ProviderRecord) -> Sso:
    """Save a provider that has answered. The rules stay, as do links to any earlier issuer."""
    require_admin(actor)
    if (current := find_provider(tx)) is None:
        tx.add(sso_providers, tried)
    else:
        if not _is_same_client(current, tried.issuer, tried.client_id):
            if not current.passwords:
                raise Conflict(
                    "passwords_needed",
                    "Another issuer or client may know nobody here. Turn passwords on first.",
                )
            end_attempts(tx)
        client = ("name", "issuer", "client_id", "client_secret")
        tx.change(sso_providers, current, **{each: getattr(tried, each) for each in client})
    _audit(tx, actor, change="set_up", issuer=tried.issuer, client=tried.client_id)
    return get_sso(tx, actor)


def change_sso(tx: Transaction, actor: Actor, change: SsoChange) -> Sso:
    require_admin(actor)
    provider = access_provider(tx)
    if change.passwords is False:
        _check_can_sign_in(tx, actor, provider)
    changes: dict[str, Any] = {
        name: tuple(dict.fromkeys(value)) if isinstance(value, list) else value
        for name, value in change.model_dump(exclude_none=True).items()
    }
    changed = tx.change(sso_providers, provider, **changes)
    if changed.passwords != provider.passwords:
        _audit(tx, actor, passwords=changed.passwords)
    if replace(changed, passwords=provider.passwords) != provider:
        _audit_rules(tx, actor, changed)
    return get_sso(tx, actor)


def remove_provider(tx: Transaction, actor: Actor) -> None:
    """Go back to passwords. The links are kept, for if the same issuer is set up again."""
    require_admin(actor)
    if tx.execute(sso_providers.delete().filter_by(id=tx.workspace_id)):
        end_attempts(tx)
        _audit(tx, actor, change="removed")


def _check_can_sign_in(tx: Transaction, actor: Actor, provider: ProviderRecord) -> None:
    """Some providers have other subjects for each client, so the link must be by this one."""
    account = linked_account(tx, provider, actor.member_id)
    if account is None or account.client_id != provider.client_id:
        raise Conflict(
            "link_first",
            f"That could lock you out. First link your {provider.name} account in Settings, "
            "or sign in with it once more if the client has changed.",
        )


def _is_same_client(provider: ProviderRecord, issuer: str, client_id: str) -> bool:
    return (provider.issuer.rstrip("/"), provider.client_id) == (issuer.rstrip("/"), client_id)


def _host_of(issuer: str) -> str:
    try:
        parts = urlsplit(issuer)
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in ("http", "https") or not parts.hostname or set(issuer) & set("@?# "):
        raise Invalid("bad_issuer", "An issuer is an address like https://login.example.com.")
    return parts.hostname


def _show_settings(tx: Transaction, provider: ProviderRecord) -> SsoSettings:
    ours = {"workspace_id": tx.workspace_id}
    linked = select(sso_accounts.c.member_id).filter_by(**ours, issuer=provider.issuer, linked=True)
    people = select(members.c.id).filter_by(**ours, kind=MemberKind.PERSON, active=True)
    return SsoSettings(
        issuer=provider.issuer,
        client_id=provider.client_id,
        domains=list(provider.domains),
        groups=list(provider.groups),
        groups_claim=provider.groups_claim,
        unlinked_ids=tx.scalars(
            people.where(members.c.id.not_in(linked)).order_by(members.c.handle_key)
        ),
    )


def _audit_rules(tx: Transaction, actor: Actor, provider: ProviderRecord) -> None:
    # The log separates a list's items by spaces, which a group's name can hold.
    groups = tuple(each.replace(" ", "\N{NO-BREAK SPACE}") for each in provider.groups)
    claim = provider.groups_claim if groups else None
    admits = None if provider.domains or groups else "invited"
    _audit(tx, actor, admits=admits, domains=provider.domains, groups=groups, groups_claim=claim)


def _audit(tx: Transaction, actor: Actor, **detail: object) -> None:
    audit(tx, actor.member_id, Audited.SSO_CONFIGURED, tx.workspace_id, **detail)
