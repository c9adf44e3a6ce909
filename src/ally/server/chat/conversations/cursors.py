"""Read cursors: one per member and conversation, from which unread counts follow."""

from ally.protocol.conversations import Conversation
from ally.protocol.events import ReadCursor, ReadEvent
from ally.server.chat.conversations.followers import update_follower
from ally.server.chat.conversations.queries import get_conversation
from ally.server.chat.conversations.tables import ConversationRecord, read_cursors
from ally.server.core.events.log import append_event, only
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor


def mark_read(tx: Transaction, actor: Actor, conversation_id: str, seq: int) -> Conversation:
    """Move the actor's read cursor forward.

    It never moves back, so devices that report out of order still agree.
    """
    conversation = get_conversation(tx, actor, conversation_id)
    seq = min(seq, conversation.last_seq)
    if seq <= conversation.read_seq:
        return conversation
    move_cursor(tx, actor.member_id, conversation, seq)
    cursor = ReadCursor(conversation_id=conversation.id, seq=seq)
    append_event(tx, ReadEvent(data=cursor), only(actor.member_id))
    return get_conversation(tx, actor, conversation.id)


def move_cursor(
    tx: Transaction, member_id: str, place: ConversationRecord | Conversation, seq: int
) -> None:
    tx.put(read_cursors, {"member_id": member_id, "conversation_id": place.id, "seq": seq})
    update_follower(tx, place, member_id)
