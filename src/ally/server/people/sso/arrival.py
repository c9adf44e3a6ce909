"""What becomes of someone whom the provider has vouched for."""

from dataclasses import replace

from ally.protocol.audit import Audited
from ally.protocol.members import LinkPurpose, MemberKind, SignedIn
from ally.protocol.sso import Newcomer, SsoJoining, SsoOutcome, SsoResult
from ally.server.core.errors import Forbidden
from ally.server.core.facts import PersonJoined
from ally.server.core.ids import Secret
from ally.server.core.names import JOINERS, is_word_character
from ally.server.core.transaction import Transaction
from ally.server.people.audit import audit
from ally.server.people.methods import access_provider
from ally.server.people.one_time_links import access_link_by_digest, discard_one_time_link
from ally.server.people.passwords import sign_in
from ally.server.people.profiles import LONGEST_HANDLE, create_member
from ally.server.people.queries import access_member, workspace_name
from ally.server.people.resets import reset_sign_in
from ally.server.people.sso.accounts import find_account, link_account, store_account
from ally.server.people.sso.admission import Rule, admitting_rule, is_still_admitted, not_admitted
from ally.server.people.sso.attempts import ATTEMPT_SECONDS, bad_attempt, spend_attempt
from ally.server.people.tables import (
    AccountRecord,
    AttemptRecord,
    Identity,
    MemberRecord,
    OneTimeLinkRecord,
    ProviderRecord,
    sso_attempts,
)
from ally.server.people.tokens import find_holder


def arrive(
    tx: Transaction, attempt: AttemptRecord, identity: Identity, token_name: str
) -> SsoResult:
    """Link the account, sign its person in, or hold a newcomer until they choose a handle."""
    provider = _provider_of(tx, identity)
    if attempt.token_id:
        if (holder := find_holder(tx, attempt.token_id)) is None:
            raise bad_attempt()
        link_account(tx, provider, holder.member_id, identity)
        return SsoResult(outcome=SsoOutcome.LINKED)
    link, account = _link_of(tx, attempt), find_account(tx, identity)
    if link and link.purpose is LinkPurpose.RESET:
        person = reset_sign_in(tx, access_member(tx, link.member_id))
        link_account(tx, provider, person.id, identity)
    elif account and account.linked:
        person = _welcome_back(tx, provider, account, identity, link)
    else:
        _admit(tx, provider, identity, link)
        held = replace(attempt, identity=identity, expires_at=tx.later(ATTEMPT_SECONDS))
        tx.add(sso_attempts, held)
        return SsoResult(outcome=SsoOutcome.ADMITTED, newcomer=_show_newcomer(tx, identity))
    signed_in = sign_in(tx, person, token_name, by="sso")
    return SsoResult(outcome=SsoOutcome.SIGNED_IN, signed_in=signed_in)


def join(tx: Transaction, secret: Secret, joining: SsoJoining, token_name: str) -> SignedIn:
    """Make a newcomer a member, if they are still admitted. After a refusal they can try again."""
    attempt = spend_attempt(tx, secret)
    if (identity := attempt.identity) is None:
        raise bad_attempt()
    invite = _link_of(tx, attempt)
    rule = _admit(tx, _provider_of(tx, identity), identity, invite)
    person = create_member(
        tx,
        MemberKind.PERSON,
        joining.handle,
        joining.display_name,
        timezone=joining.timezone,
        language=joining.language,
    )
    if invite:
        discard_one_time_link(tx, invite)
    store_account(tx, person.id, identity, by_rule=rule is not None)
    inviter_id = invite and invite.member_id
    audit(tx, person.id, Audited.JOINED, person.id, by="sso", invited_by=inviter_id, rule=rule)
    tx.record(PersonJoined(person.id))
    return sign_in(tx, person, token_name, by="sso")


def _welcome_back(
    tx: Transaction,
    provider: ProviderRecord,
    account: AccountRecord,
    identity: Identity,
    invite: OneTimeLinkRecord | None,
) -> MemberRecord:
    """Check that a member may still come in. An invite is spent only if they need it."""
    person, by_rule = _active_holder(tx, account), account.by_rule
    if by_rule and not is_still_admitted(provider, identity):
        if invite is None:
            raise not_admitted(provider, identity)
        discard_one_time_link(tx, invite)
        audit(tx, person.id, Audited.JOINED, person.id, by="sso", invited_by=invite.member_id)
        by_rule = False
    store_account(tx, person.id, identity, by_rule=by_rule)
    return person


def _admit(
    tx: Transaction, provider: ProviderRecord, identity: Identity, invite: OneTimeLinkRecord | None
) -> Rule | None:
    """Refuse a newcomer, or return the rule that admits them. With an invite they need none."""
    if account := find_account(tx, identity):
        holder = _active_holder(tx, account)
        if account.linked:  # They have joined in another tab.
            raise bad_attempt()
        if invite is None:
            raise Forbidden(
                "account_unlinked",
                f"{identity.label} was unlinked from @{holder.handle}. Sign in another way and "
                "link it in Settings, or ask an admin for a reset link.",
            )
    if invite:
        return None
    if (rule := admitting_rule(provider, identity)) is None:
        raise not_admitted(provider, identity)
    return rule


def _active_holder(tx: Transaction, account: AccountRecord) -> MemberRecord:
    person = access_member(tx, account.member_id)
    if not person.active:
        raise Forbidden(
            "account_deactivated", f"@{person.handle} is deactivated. An admin can reactivate you."
        )
    return person


def _provider_of(tx: Transaction, identity: Identity) -> ProviderRecord:
    """Load the provider, unless an admin has chosen another since it answered."""
    provider = access_provider(tx)
    if (provider.issuer, provider.client_id) != (identity.issuer, identity.client_id):
        raise bad_attempt()
    return provider


def _link_of(tx: Transaction, attempt: AttemptRecord) -> OneTimeLinkRecord | None:
    if attempt.link_digest is None:
        return None
    return access_link_by_digest(tx, attempt.link_digest, LinkPurpose.INVITE, LinkPurpose.RESET)


def _show_newcomer(tx: Transaction, identity: Identity) -> Newcomer:
    name = (identity.username or identity.email).partition("@")[0]
    kept = "".join(each for each in name if is_word_character(each) or each in JOINERS)
    return Newcomer(
        workspace=workspace_name(tx),
        account=identity.label,
        handle=kept[:LONGEST_HANDLE].strip(JOINERS),
        display_name=" ".join(identity.name.split())[:80],
    )
