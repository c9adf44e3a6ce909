"""Founding a workspace, and coming into one or into one of its channels."""

from ally.protocol.audit import Audited
from ally.protocol.conversations import ConversationKind, NewChannel
from ally.protocol.members import Joining, Link, LinkPurpose, Member, MemberKind, SignedIn
from ally.server.actions.resets import clear_password
from ally.server.chat.conversations import membership
from ally.server.chat.conversations.create import create_channel
from ally.server.chat.conversations.queries import find_conversation
from ally.server.core.ids import Secret
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.audit import audit
from ally.server.people.one_time_links import issue_link, spend_link
from ally.server.people.passwords import sign_in
from ally.server.people.profiles import create_member
from ally.server.people.queries import access_member
from ally.server.people.tables import MemberRecord
from ally.server.tasks.access import tasks_where
from ally.server.tasks.tables import tasks
from ally.server.tasks.watching import enlist_assignee

GENERAL = "general"


def found_workspace(tx: Transaction) -> MemberRecord:
    admin = create_member(tx, MemberKind.PERSON, "admin", admin=True)
    create_channel(tx, Actor(admin.id, admin.language), NewChannel(name=GENERAL))
    return admin


def found_another_workspace(tx: Transaction) -> tuple[str, Link]:
    """Returns its id, and the link that signs in its admin."""
    return tx.workspace_id, issue_link(tx, LinkPurpose.SIGN_IN, found_workspace(tx).id)


def join(
    tx: Transaction, code: Secret, joining: Joining, password_hash: str, token_name: str
) -> SignedIn:
    """A refusal, such as for a taken handle, leaves the invite unspent."""
    invite = spend_link(tx, code, LinkPurpose.INVITE)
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
    general = find_conversation(tx, ConversationKind.CHANNEL, GENERAL)
    if general and not general.private:
        membership.enrol(tx, general, person.id)
    return sign_in(tx, person, token_name)


def sign_in_by_link(tx: Transaction, code: Secret, token_name: str) -> SignedIn:
    link = spend_link(tx, code, LinkPurpose.SIGN_IN, LinkPurpose.RESET)
    person = access_member(tx, link.member_id)
    if link.purpose is LinkPurpose.RESET:
        # An admin could open the link themselves. The person would notice, and their machines
        # would take no work until they sign in there again.
        person = clear_password(tx, person)
        audit(tx, person.id, Audited.PASSWORD_CHANGED, person.id, by=link.purpose)
    return sign_in(tx, person, token_name)


def add_member(tx: Transaction, actor: Actor, channel_id: str, member_id: str) -> Member:
    """An agent that comes back watches again what is still assigned to it."""
    member = membership.add_member(tx, actor, channel_id, member_id)
    if member.owner_id:
        assigned = (tasks.c.home_id == channel_id, tasks.c.assignee_id == member.id)
        for task in tasks_where(tx, *assigned):
            enlist_assignee(tx, task)
    return member
