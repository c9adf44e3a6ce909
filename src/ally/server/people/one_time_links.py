"""Links that work once: invites, sign-in links and password resets."""

from sqlalchemy import select

from ally.loopback import is_loopback
from ally.protocol.audit import Audited
from ally.protocol.members import Link, LinkPreview, LinkPurpose, Me
from ally.server.core.errors import Unauthenticated
from ally.server.core.ids import Secret
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor, require_admin
from ally.server.people.audit import audit
from ally.server.people.methods import sign_in_methods
from ally.server.people.queries import access_member, workspace_name
from ally.server.people.tables import OneTimeLinkRecord, links


def create_invite(tx: Transaction, actor: Actor) -> Link:
    require_admin(actor)
    return _issue_for(tx, actor, LinkPurpose.INVITE)


def create_sign_in_link(tx: Transaction, actor: Actor, seconds: float | None = None) -> Link:
    return _issue_for(tx, actor, LinkPurpose.SIGN_IN, seconds)


def issue_one_time_link(
    tx: Transaction, purpose: LinkPurpose, member_id: str, seconds: float | None = None
) -> Link:
    """Make a link that works once, and lasts for `seconds` or as long as is usual for its purpose.

    Its code is in the URL's fragment, which reaches no proxy's log.
    """
    settings, secret = tx.settings, Secret.new(tx.workspace_id)
    page, usual_seconds = (
        ("join", settings.invite_seconds)
        if purpose is LinkPurpose.INVITE
        else ("welcome", settings.sign_in_link_seconds)
    )
    tx.execute(links.delete().where(links.c.member_id == member_id, links.c.expires_at <= tx.now))
    expiry = tx.later(seconds or usual_seconds)
    tx.add(links, OneTimeLinkRecord(secret.digest, purpose, member_id, expiry))
    url = f"{settings.url}/{page}#{secret.text}"
    return Link(code=secret.text, url=url, expires_at=expiry, local_only=is_loopback(url))


def parse_code(code: str) -> Secret:
    secret = Secret.parse(code)
    if secret is None:
        raise _bad_link()
    return secret


def access_one_time_link(
    tx: Transaction, code: Secret, *purposes: LinkPurpose
) -> OneTimeLinkRecord:
    return access_link_by_digest(tx, code.digest, *purposes)


def access_link_by_digest(
    tx: Transaction, digest: str, *purposes: LinkPurpose
) -> OneTimeLinkRecord:
    link = tx.find(OneTimeLinkRecord, select(links).where(links.c.digest == digest))
    if link is None or link.purpose not in purposes or link.expires_at <= tx.now:
        raise _bad_link()
    return link


def show_one_time_link(
    tx: Transaction, link: OneTimeLinkRecord, replaces: Me | None
) -> LinkPreview:
    handle = link.signs_in_id and access_member(tx, link.signs_in_id).handle
    return LinkPreview(
        purpose=link.purpose,
        workspace=workspace_name(tx),
        handle=handle,
        replaces=replaces,
        methods=sign_in_methods(tx),
    )


def spend_one_time_link(tx: Transaction, code: Secret, *purposes: LinkPurpose) -> OneTimeLinkRecord:
    link = access_one_time_link(tx, code, *purposes)
    discard_one_time_link(tx, link)
    return link


def discard_one_time_link(tx: Transaction, link: OneTimeLinkRecord) -> None:
    tx.execute(links.delete().where(links.c.digest == link.digest))


def revoke_one_time_links(tx: Transaction, member_id: str, *purposes: LinkPurpose) -> None:
    tx.execute(links.delete().where(links.c.member_id == member_id, links.c.purpose.in_(purposes)))


def _issue_for(
    tx: Transaction, actor: Actor, purpose: LinkPurpose, seconds: float | None = None
) -> Link:
    audit(tx, actor.member_id, Audited.LINK_ISSUED, actor.member_id, purpose=purpose)
    return issue_one_time_link(tx, purpose, actor.member_id, seconds)


def _bad_link() -> Unauthenticated:
    return Unauthenticated("bad_link", "This link has expired or been used. Ask for a new one.")
