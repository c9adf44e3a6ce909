"""The ways into a workspace: its single sign-on provider, if it has one, and passwords."""

from ally.protocol.members import SignInMethods
from ally.server.core.errors import Conflict, Forbidden
from ally.server.core.transaction import Transaction
from ally.server.people.tables import ProviderRecord, sso_providers


def find_provider(tx: Transaction) -> ProviderRecord | None:
    return tx.lookup(ProviderRecord, sso_providers, id=tx.workspace_id)


def access_provider(tx: Transaction) -> ProviderRecord:
    if (provider := find_provider(tx)) is None:
        raise no_provider()
    return provider


def no_provider() -> Conflict:
    return Conflict("sso_not_set_up", "This workspace has no single sign-on. An admin can add it.")


def sign_in_methods(tx: Transaction) -> SignInMethods:
    provider = find_provider(tx)
    if provider is None:
        return SignInMethods()
    return SignInMethods(passwords=provider.passwords, sso=provider.name)


def check_passwords_on(tx: Transaction) -> None:
    methods = sign_in_methods(tx)
    if not methods.passwords:
        raise Forbidden(
            "passwords_off", f"This workspace takes no passwords. Sign in with {methods.sso}."
        )
