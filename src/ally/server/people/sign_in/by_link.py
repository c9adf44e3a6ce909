"""Coming in by a one-time link: an invite, a sign-in link or a password reset."""

from ally.protocol.audit import Audited
from ally.protocol.members import Joining, LinkPurpose, MemberKind, SignedIn
from ally.server.core.facts import PersonJoined
from ally.server.core.ids import Secret
from ally.server.core.transaction import Transaction
from ally.server.people.audit import audit
from ally.server.people.methods import check_passwords_on
from ally.server.people.one_time_links import spend_one_time_link
from ally.server.people.passwords import sign_in
from ally.server.people.profiles import create_member
from ally.server.people.queries import access_member
from ally.server.people.resets import reset_sign_in


def join(
    tx: Transaction, code: Secret, joining: Joining, password_hash: str, token_name: str
) -> SignedIn:
    """Accept an invite, and sign the new person in.

    A refusal, such as for a taken handle, leaves the invite unspent.
    """
    check_passwords_on(tx)
    invite = spend_one_time_link(tx, code, LinkPurpose.INVITE)
    person = create_member(
        tx,
        MemberKind.PERSON,
        joining.handle,
        joining.display_name,
        timezone=joining.timezone,
        language=joining.language,
        password_hash=password_hash,
    )
    audit(tx, person.id, Audited.JOINED, person.id, invited_by=invite.member_id)
    tx.record(PersonJoined(person.id))
    return sign_in(tx, person, token_name)


def sign_in_by_link(tx: Transaction, code: Secret, token_name: str) -> SignedIn:
    link = spend_one_time_link(tx, code, LinkPurpose.SIGN_IN, LinkPurpose.RESET)
    person = access_member(tx, link.member_id)
    if link.purpose is LinkPurpose.RESET:
        check_passwords_on(tx)  # Without them, a reset goes through the provider.
        # An admin could open the link themselves. The person would notice, and their machines
        # would take no work until they sign in there again.
        person = reset_sign_in(tx, person)
        audit(tx, person.id, Audited.PASSWORD_CHANGED, person.id, by=link.purpose)
    return sign_in(tx, person, token_name)
