"""Passwords. Hashing is slow on purpose, so it happens outside any transaction."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from ally.protocol.audit import Audited
from ally.protocol.members import LinkPurpose, Me, SignedIn
from ally.server.core.errors import Conflict, Unauthenticated
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.audit import audit
from ally.server.people.methods import check_passwords_on
from ally.server.people.one_time_links import revoke_one_time_links
from ally.server.people.profiles import change_member
from ally.server.people.queries import access_member, show_me
from ally.server.people.resets import unlink_sso_accounts
from ally.server.people.tables import MemberRecord
from ally.server.people.tokens import issue_token, revoke_other_tokens

_hasher = PasswordHasher()
_hashing = ThreadPoolExecutor(2, "ally-hash")  # Each hash takes 64 MiB while it lasts.


async def hash_password(password: str) -> str:
    return await asyncio.wrap_future(_hashing.submit(_hasher.hash, password))


async def is_password_of(member: MemberRecord | None, password: str) -> bool:
    if member is None or member.password_hash is None:
        await hash_password(password)  # As slow as a wrong password, so timing tells nothing.
        return False
    try:
        return await asyncio.wrap_future(
            _hashing.submit(_hasher.verify, member.password_hash, password)
        )
    except VerificationError:
        return False


def bad_sign_in() -> Unauthenticated:
    return Unauthenticated("bad_sign_in", "The handle or the password is wrong.")


def sign_in_by_password(tx: Transaction, checked: MemberRecord, token_name: str) -> SignedIn:
    check_passwords_on(tx)
    return sign_in(tx, checked, token_name)


def sign_in(
    tx: Transaction, checked: MemberRecord, token_name: str, *, by: str | None = None
) -> SignedIn:
    """Give a token to someone who has just proved who they are, unless that has since lapsed."""
    member = access_member(tx, checked.id)
    if not member.active or member.password_hash != checked.password_hash:
        raise bad_sign_in()
    audit(tx, member.id, Audited.SIGNED_IN, member.id, by=by)
    return SignedIn(token=issue_token(tx, member.id, token_name).token, member=show_me(member))


def set_password(
    tx: Transaction, actor: Actor, checked: MemberRecord, password_hash: str, *, revoke_tokens: bool
) -> Me:
    """Set the password, and end the browsers and sign-in links that the old one may have let in."""
    check_passwords_on(tx)
    member = access_member(tx, actor.member_id)
    if member.password_hash != checked.password_hash:
        raise Conflict("password_changed", "The password was changed just now. Try again.")
    revoke_other_tokens(tx, actor, browsers_only=not revoke_tokens)
    revoke_one_time_links(tx, member.id, LinkPurpose.SIGN_IN, LinkPurpose.RESET)
    if revoke_tokens:
        unlink_sso_accounts(tx, member)
    revoked = "revoked" if revoke_tokens else None
    audit(tx, member.id, Audited.PASSWORD_CHANGED, member.id, tokens=revoked)
    return show_me(change_member(tx, member, password_hash=password_hash))
