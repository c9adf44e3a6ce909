"""The threads that a person follows."""

from sqlalchemy import func

from ally.protocol.conversations import Conversation, ConversationKind
from ally.protocol.inbox import FollowedThread, FollowedThreads
from ally.server.chat.conversations.access import access_conversation
from ally.server.chat.conversations.membership import add_participants, remove_membership
from ally.server.chat.conversations.queries import (
    READ_SEQ,
    get_conversation,
    is_followed_by,
    read_conversations,
    select_conversations,
)
from ally.server.chat.conversations.tables import conversations
from ally.server.chat.messages.queries import messages_by_id
from ally.server.core.errors import Invalid
from ally.server.core.paging import page_size, split_page
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor


def list_threads(
    tx: Transaction, actor: Actor, *, before: str | None, limit: int | None
) -> FollowedThreads:
    """List the followed threads that have replies, the latest reply first."""
    size, latest = page_size(tx, limit), conversations.c.last_message_at
    followed = select_conversations(tx, actor).where(
        conversations.c.kind == ConversationKind.THREAD,
        is_followed_by(actor.member_id),
        conversations.c.last_seq > 0,
    )
    query = followed.order_by(latest.desc(), conversations.c.id.desc()).limit(size + 1)
    if before:
        at = access_conversation(tx, actor, before).last_message_at or tx.now
        query = query.where((latest < at) | ((latest == at) & (conversations.c.id < before)))
    page, has_more = split_page(read_conversations(tx, query), size)
    roots = messages_by_id(tx, actor, (thread.root_id for thread in page))
    unread = followed.with_only_columns(func.count()).where(conversations.c.last_seq > READ_SEQ)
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
