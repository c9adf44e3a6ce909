"""Resetting a person's password, and ending every way in that they hold."""

from ally.protocol.audit import Audited
from ally.protocol.members import Link, LinkPurpose, PasswordReset
from ally.server.core.errors import Conflict, Invalid
from ally.server.core.facts import PersonLockedOut
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor, require_admin
from ally.server.people.audit import audit
from ally.server.people.one_time_links import issue_one_time_link, revoke_one_time_links
from ally.server.people.profiles import change_member
from ally.server.people.queries import access_member, is_person
from ally.server.people.tables import MemberRecord, sso_accounts
from ally.server.people.tokens import revoke_all_tokens


def create_password_reset(
    tx: Transaction, actor: Actor, member_id: str, reset: PasswordReset
) -> Link:
    """Issue a reset link, in place of any earlier one."""
    person = access_member(tx, member_id)
    require_admin(actor)
    if not (is_person(person) and person.active):
        raise Invalid("not_an_active_person", f"@{person.handle} has no password to reset.")
    if reset.end_now:
        if person.id == actor.member_id:
            raise Conflict("own_password", "That would lock you out. Change it in Settings.")
        reset_sign_in(tx, person)
    revoke_one_time_links(tx, person.id, LinkPurpose.RESET)
    access = "ended" if reset.end_now else None
    audit(
        tx,
        actor.member_id,
        Audited.LINK_ISSUED,
        person.id,
        purpose=LinkPurpose.RESET,
        access=access,
    )
    return issue_one_time_link(tx, LinkPurpose.RESET, person.id)


def reset_sign_in(tx: Transaction, person: MemberRecord) -> MemberRecord:
    """Remove a person's password, with all that it may have let in or linked."""
    lock_out(tx, person)
    unlink_sso_accounts(tx, person, by=LinkPurpose.RESET)
    return change_member(tx, person, password_hash=None)


def unlink_sso_accounts(tx: Transaction, person: MemberRecord, *, by: str | None = None) -> None:
    """Whoever had a person's session could link an account, and come back through it."""
    theirs = sso_accounts.update().filter_by(member_id=person.id, linked=True)
    for issuer in tx.scalars(theirs.values(linked=False).returning(sso_accounts.c.issuer)):
        audit(tx, person.id, Audited.SSO_UNLINKED, person.id, issuer=issuer, by=by)


def lock_out(tx: Transaction, person: MemberRecord) -> None:
    """Revoke a person's tokens and links. Their machines and chat accounts lose access too."""
    revoke_all_tokens(tx, person.id)
    revoke_one_time_links(tx, person.id, *LinkPurpose)
    tx.record(PersonLockedOut(person.id))
