"""Noting beside each follower of a thread when it was last replied to, and whether that is unread.

Both follow from the thread and the read cursors. They are copied, so that a list of someone's
threads need not look at all that they ever followed.
"""

from sqlalchemy import bindparam, func, select

from ally.protocol.conversations import Conversation, ConversationKind
from ally.server.chat.conversations.tables import (
    ConversationRecord,
    conversations,
    participants,
    read_cursors,
)
from ally.server.core.transaction import Transaction

_THREAD = select(conversations).where(conversations.c.id == participants.c.conversation_id)
_READ_SEQ = select(read_cursors.c.seq).where(
    read_cursors.c.conversation_id == participants.c.conversation_id,
    read_cursors.c.member_id == participants.c.member_id,
)
_UPDATE_ALL = (
    participants.update()
    .where(participants.c.conversation_id == bindparam("thread_id"))
    .values(
        last_reply_at=_THREAD.with_only_columns(conversations.c.last_message_at).scalar_subquery(),
        unread=_THREAD.with_only_columns(conversations.c.last_seq).scalar_subquery()
        > func.coalesce(_READ_SEQ.scalar_subquery(), 0),
    )
)
_UPDATE_ONE = _UPDATE_ALL.where(participants.c.member_id == bindparam("follower_id"))


def update_followers(tx: Transaction, place: ConversationRecord) -> None:
    """Call it after a message is stored."""
    if place.kind is ConversationKind.THREAD:
        tx.execute(_UPDATE_ALL, thread_id=place.id)


def update_follower(
    tx: Transaction, place: ConversationRecord | Conversation, member_id: str
) -> None:
    """Call it after a member has begun to follow a conversation. `move_cursor` does too."""
    if place.kind is ConversationKind.THREAD:
        tx.execute(_UPDATE_ONE, thread_id=place.id, follower_id=member_id)
