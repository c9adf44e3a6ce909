"""People's accounts at the provider. One is known by its issuer and subject alone."""

from ally.protocol.audit import Audited
from ally.server.core.errors import Conflict
from ally.server.core.ids import new_id
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.audit import audit
from ally.server.people.methods import access_provider
from ally.server.people.queries import access_member
from ally.server.people.sso.admission import is_still_admitted, not_admitted
from ally.server.people.tables import AccountRecord, Identity, ProviderRecord, sso_accounts


def find_account(tx: Transaction, identity: Identity) -> AccountRecord | None:
    """Find the account, also if it has been unlinked."""
    key = {"workspace_id": tx.workspace_id, "issuer": identity.issuer, "subject": identity.subject}
    return tx.lookup(AccountRecord, sso_accounts, **key)


def linked_account(
    tx: Transaction, provider: ProviderRecord, member_id: str
) -> AccountRecord | None:
    key = {"member_id": member_id, "issuer": provider.issuer}
    return tx.lookup(AccountRecord, sso_accounts, **key, linked=True)


def link_account(
    tx: Transaction, provider: ProviderRecord, member_id: str, identity: Identity
) -> None:
    """Link an account to someone who is here already. The rules follow whoever joined by one."""
    holder = find_account(tx, identity)
    is_anothers = holder and holder.linked and holder.member_id != member_id
    if holder and is_anothers and (other := access_member(tx, holder.member_id)).active:
        raise Conflict(
            "account_taken",
            f"{identity.label} is linked to @{other.handle}. Unlink it there first, "
            "or have an admin deactivate that person.",
        )
    if linked_account(tx, provider, member_id) not in (None, holder):
        raise Conflict("other_account_linked", "You have linked another account. Unlink it first.")
    by_rule = bool(tx.matching(AccountRecord, sso_accounts, member_id=member_id, by_rule=True))
    if by_rule and not is_still_admitted(provider, identity):
        raise not_admitted(provider, identity)
    store_account(tx, member_id, identity, by_rule=by_rule)
    audit(tx, member_id, Audited.SSO_LINKED, member_id, issuer=identity.issuer)


def store_account(tx: Transaction, member_id: str, identity: Identity, *, by_rule: bool) -> None:
    """Save the account as this member's, with what the provider has just said of it."""
    if earlier := find_account(tx, identity):
        tx.execute(sso_accounts.delete().filter_by(id=earlier.id))
    account = AccountRecord(
        id=new_id("sso"),
        workspace_id=tx.workspace_id,
        member_id=member_id,
        issuer=identity.issuer,
        subject=identity.subject,
        client_id=identity.client_id,
        label=identity.label,
        by_rule=by_rule,
    )
    tx.add(sso_accounts, account)


def unlink_own_account(tx: Transaction, actor: Actor) -> None:
    provider = access_provider(tx)
    if (account := linked_account(tx, provider, actor.member_id)) is None:
        return
    if not provider.passwords:
        raise Conflict(
            "only_way_in",
            "Passwords are off, so this is your only way in. "
            "To change accounts, ask an admin to reset your sign-in.",
        )
    if access_member(tx, actor.member_id).password_hash is None:
        raise Conflict("password_needed", "This is your only way in. Set a password first.")
    tx.change(sso_accounts, account, linked=False)
    audit(tx, actor.member_id, Audited.SSO_UNLINKED, actor.member_id, issuer=account.issuer)
