"""The threads that a person follows."""

from sqlalchemy import func, select

from ally.protocol.conversations import Conversation
from ally.protocol.inbox import FollowedThread, FollowedThreads
from ally.server.chat.conversations.access import access_conversation, readable
from ally.server.chat.conversations.membership import add_participants, remove_membership
from ally.server.chat.conversations.queries import (
    get_conversation,
    read_conversations,
    select_conversations,
)
from ally.server.chat.conversations.tables import conversations, participants
from ally.server.chat.messages.queries import messages_by_id
from ally.server.core.errors import Invalid
from ally.server.core.paging import page_size, split_page
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor


def list_threads(
    tx: Transaction, actor: Actor, *, before: str | None, limit: int | None
) -> FollowedThreads:
    """List the followed threads that have replies, the latest reply first."""
    size = page_size(tx, limit)
    latest, thread_id = participants.c["last_reply_at", "conversation_id"]
    followed = (participants.c.member_id == actor.member_id, conversations.c.id == thread_id)
    query = select_conversations(tx, actor).where(*followed, latest.is_not(None))
    if before:
        at = access_conversation(tx, actor, before).last_message_at or tx.now
        query = query.where(latest <= at, (latest < at) | (thread_id < before))
    newest = query.order_by(latest.desc(), thread_id.desc()).limit(size + 1)
    page, has_more = split_page(read_conversations(tx, newest), size)
    roots = messages_by_id(tx, actor, (thread.root_id for thread in page))
    unread = select(func.count()).where(*followed, participants.c.unread, readable(tx, actor))
    return FollowedThreads(
        items=[FollowedThread(thread=each, root=roots[each.root_id or ""]) for each in page],
        has_more=has_more,
        unread=tx.scalar(unread),
    )


def set_following(tx: Transaction, actor: Actor, thread_id: str, *, on: bool) -> Conversation:
    thread = access_conversation(tx, actor, thread_id)
    if thread.is_top_level:
        raise Invalid("not_a_thread", "Only a thread is followed. A channel is joined.")
    if on:
        add_participants(tx, thread, [actor.member_id])
    else:
        remove_membership(tx, thread, actor.member_id)
    return get_conversation(tx, actor, thread.id)
