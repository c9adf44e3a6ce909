"""Adding members to a channel or thread, and removing them."""

from collections.abc import Iterable

from sqlalchemy import select

from ally.protocol.audit import Audited
from ally.protocol.conversations import ConversationKind
from ally.protocol.events import MembershipChange, MembershipEvent
from ally.protocol.members import Member
from ally.server.agents.queries import access_agent, agents_where
from ally.server.chat.conversations.access import (
    access_conversation,
    can_manage,
    check_writable,
    is_member,
    top_level_of,
)
from ally.server.chat.conversations.cursors import move_cursor
from ally.server.chat.conversations.followers import update_follower
from ally.server.chat.conversations.queries import audience_of, show_conversation
from ally.server.chat.conversations.tables import (
    ConversationRecord,
    conversations,
    memberships,
    participants,
)
from ally.server.core.errors import Conflict, Forbidden, Invalid
from ally.server.core.events.log import Audience, append_event
from ally.server.core.facts import AccessNarrowed, AgentAddedToChannel, LeftPrivateChannel
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.audit import audit
from ally.server.people.queries import access_member, show_member
from ally.server.people.tables import MemberRecord, members


def add_member(tx: Transaction, actor: Actor, channel_id: str, member_id: str) -> Member:
    """Add a member to a channel.

    Anyone who can read it may, and adding someone twice changes nothing.
    """
    channel = access_conversation(tx, actor, channel_id)
    member = access_member(tx, member_id)
    if channel.kind is not ConversationKind.CHANNEL:
        raise Invalid("not_a_channel", "Only a channel takes new members. Start a new DM instead.")
    check_writable(tx, actor, channel)
    if not is_member(tx, channel, member.id):
        check_addable(tx, actor, member)
        if member.owner_id and channel.private and not is_member(tx, channel, member.owner_id):
            raise Conflict(
                "owner_absent",
                f"@{member.handle} can be in a private channel only while its owner is.",
            )
        add_membership(tx, channel, member.id)
        audit(tx, actor.member_id, Audited.MEMBER_ADDED, member.id, conversation=channel.id)
        if member.owner_id:
            tx.record(AgentAddedToChannel(member.id, channel.id))
    return show_member(member)


def remove_member(tx: Transaction, actor: Actor, conversation_id: str, member_id: str) -> None:
    """Take a member out of a channel or thread. Their agents leave a private channel with them."""
    conversation = access_conversation(tx, actor, conversation_id)
    member = access_member(tx, member_id)
    top_level = top_level_of(tx, conversation)
    if conversation.kind is ConversationKind.DM:
        raise Invalid("not_a_channel", "A DM keeps its members. Start a new DM instead.")
    if conversation.kind is ConversationKind.TASK:
        raise Invalid("in_a_task", "A task has watchers, not members. Change those instead.")
    in_charge = top_level.kind is ConversationKind.CHANNEL and can_manage(actor, top_level)
    if not (in_charge or actor.member_id in (member.id, member.owner_id)):
        raise Forbidden("creator_only", "Only the channel's creator or an admin removes others.")
    if conversation.is_top_level and conversation.private:
        tx.record(LeftPrivateChannel(member.id, conversation.id, by_id=actor.member_id))
        for agent in agents_where(tx, members.c.owner_id == member.id):
            remove_membership(tx, conversation, agent.id)
    remove_membership(tx, conversation, member.id)
    if conversation.is_top_level:
        tx.record(AccessNarrowed())
        tx.apply_facts()  # The audit log lists the grants that end first.
        audit(tx, actor.member_id, Audited.MEMBER_REMOVED, member.id, conversation=conversation.id)


def check_addable(tx: Transaction, actor: Actor, member: MemberRecord) -> None:
    if not member.active:
        raise Conflict("deactivated", f"@{member.handle} is deactivated.")
    if member.owner_id and not access_agent(tx, member.id).answers_to(actor.member_id):
        raise Forbidden("owner_only", f"Only its owner can add @{member.handle}. Ask them to.")


def add_membership(tx: Transaction, channel: ConversationRecord, member_id: str) -> None:
    tx.insert(memberships, {"conversation_id": channel.id, "member_id": member_id})
    move_cursor(tx, member_id, channel, channel.last_seq)
    _announce_arrival(tx, channel, member_id)


def remove_membership(tx: Transaction, conversation: ConversationRecord, member_id: str) -> None:
    """Delete a membership of a thread, or of a channel and all its threads, with no check."""
    below = select(conversations.c.id).where(
        (conversations.c.home_id == conversation.id) | (conversations.c.id == conversation.id)
    )
    removed = sum(
        tx.execute(
            table.delete().where(table.c.member_id == member_id, table.c.conversation_id.in_(below))
        )
        for table in (memberships, participants)
    )
    if removed:
        change = MembershipChange(conversation=show_conversation(conversation), member_id=member_id)
        event = MembershipEvent(type="conversation.member_removed", data=change)
        append_event(tx, event, Audience(conversation.home_id, (member_id,)))


def add_participants(
    tx: Transaction, thread: ConversationRecord, member_ids: Iterable[str]
) -> None:
    already = select(participants.c.member_id).where(participants.c.conversation_id == thread.id)
    wanted = set(member_ids)
    for member_id in sorted(
        wanted - set(tx.scalars(already.where(participants.c.member_id.in_(wanted))))
    ):
        tx.insert(
            participants, {"conversation_id": thread.id, "member_id": member_id, "wakes": True}
        )
        update_follower(tx, thread, member_id)
        _announce_arrival(tx, thread, member_id)


def _announce_arrival(tx: Transaction, conversation: ConversationRecord, member_id: str) -> None:
    change = MembershipChange(conversation=show_conversation(conversation), member_id=member_id)
    event = MembershipEvent(type="conversation.member_added", data=change)
    append_event(tx, event, audience_of(conversation))
