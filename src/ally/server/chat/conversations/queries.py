"""Reading conversations, with the caller's membership and unread count."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import ColumnElement, Select, and_, exists, func, select

from ally.protocol.base import Page
from ally.protocol.conversations import Conversation, ConversationInfo, ConversationKind
from ally.protocol.members import Member
from ally.server.chat.conversations.access import access_conversation, has_member, readable
from ally.server.chat.conversations.tables import (
    ConversationRecord,
    conversations,
    memberships,
    participants,
    read_cursors,
    source_chains,
)
from ally.server.core.errors import NotFound
from ally.server.core.events.log import Audience
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.queries import select_members, show_member
from ally.server.people.tables import MemberRecord, members

TOP_LEVEL_KINDS = (ConversationKind.CHANNEL, ConversationKind.DM)


READ_SEQ = func.coalesce(read_cursors.c.seq, 0)
_FOLLOWING = participants.alias("following")


def list_conversations(tx: Transaction, actor: Actor) -> Page[Conversation]:
    top_levels = select_conversations(tx, actor).where(_is_top_level(tx))
    return Page(
        items=read_conversations(tx, top_levels.order_by(conversations.c.kind, conversations.c.key))
    )


def readable_top_levels(tx: Transaction, actor: Actor) -> Select[str]:
    """Select the ids of the channels and DMs that the actor can read."""
    return select(conversations.c.id).where(_is_top_level(tx), readable(tx, actor))


def _is_top_level(tx: Transaction) -> ColumnElement[bool]:
    ours = conversations.c.workspace_id == tx.workspace_id
    return ours & conversations.c.kind.in_(TOP_LEVEL_KINDS)


def get_conversation(tx: Transaction, actor: Actor, conversation_id: str) -> Conversation:
    query = select_conversations(tx, actor).where(conversations.c.id == conversation_id)
    for conversation in read_conversations(tx, query):
        return conversation
    raise NotFound("conversation")


def select_conversations(tx: Transaction, actor: Actor) -> Select[*tuple[Any, ...]]:
    """Select the conversations that the actor can read, each with their membership and cursor."""
    place = (has_member(actor.member_id), is_followed_by(actor.member_id), READ_SEQ)
    query = select(conversations, *place).outerjoin_from(
        conversations, read_cursors, own_cursor(actor)
    )
    return query.where(readable(tx, actor))


def own_cursor(actor: Actor) -> ColumnElement[bool]:
    """How `read_cursors` joins `conversations` for the actor."""
    return and_(
        read_cursors.c.conversation_id == conversations.c.id,
        read_cursors.c.member_id == actor.member_id,
    )


def read_conversations(tx: Transaction, query: Select[*tuple[Any, ...]]) -> list[Conversation]:
    return [
        _place(ConversationRecord(*columns), joined, following, read_seq)
        for *columns, joined, following, read_seq in tx.rows(query)
    ]


def is_followed_by(
    member_id: str, conversation_id: ColumnElement[str] = conversations.c.id
) -> ColumnElement[bool]:
    return (
        exists()
        .where(_FOLLOWING.c.conversation_id == conversation_id, _FOLLOWING.c.member_id == member_id)
        .correlate_except(_FOLLOWING)
    )


def members_among(
    tx: Transaction, conversation: ConversationRecord, ids: Iterable[str]
) -> set[str]:
    """Return those of `ids` who are members of the conversation's channel or DM."""
    query = select(memberships.c.member_id).filter_by(conversation_id=conversation.home_id)
    return set(tx.scalars(query.where(memberships.c.member_id.in_(ids))))


def find_conversation(
    tx: Transaction, kind: ConversationKind, key: str
) -> ConversationRecord | None:
    """Find a conversation by its kind and key, with no access check."""
    query = select(conversations).where(
        conversations.c.workspace_id == tx.workspace_id,
        conversations.c.kind == kind,
        conversations.c.key == key,
    )
    return tx.find(ConversationRecord, query)


def list_conversation_members(tx: Transaction, actor: Actor, conversation_id: str) -> Page[Member]:
    conversation = access_conversation(tx, actor, conversation_id)
    query = select_members(tx).where(is_in(conversation))
    return Page(items=[show_member(member) for member in tx.all(MemberRecord, query)])


def is_in(conversation: ConversationRecord) -> ColumnElement[bool]:
    """The condition on `members` that they are in a channel or DM, or take part in a thread."""
    table = memberships if conversation.is_top_level else participants
    return members.c.id.in_(
        select(table.c.member_id).where(table.c.conversation_id == conversation.id)
    )


def listens_in(conversation: ConversationRecord) -> ColumnElement[bool]:
    """Like `is_in`, less the participants whom a plain message does not wake."""
    if conversation.is_top_level:
        return is_in(conversation)
    listening = select(participants.c.member_id).filter_by(conversation_id=conversation.id)
    return members.c.id.in_(listening.where(participants.c.wakes))


def at_or_above(conversation_id: str) -> Select[str]:
    """Select the ids of a conversation and all its ancestors."""
    return select(source_chains.c.ancestor_id).filter_by(conversation_id=conversation_id)


def at_or_below(conversation_id: str) -> Select[str]:
    return select(source_chains.c.conversation_id).filter_by(ancestor_id=conversation_id)


def audience_of(conversation: ConversationRecord) -> Audience:
    return Audience(conversation.home_id)


def show_conversation(conversation: ConversationRecord) -> ConversationInfo:
    return ConversationInfo.model_validate(conversation, from_attributes=True)


def _place(
    conversation: ConversationRecord, joined: bool, following: bool, read_seq: int
) -> Conversation:
    unread = conversation.last_seq - read_seq if joined or following else 0
    place = {"joined": joined, "following": following, "read_seq": read_seq, "unread": unread}
    return Conversation.model_validate(vars(show_conversation(conversation)) | place)
