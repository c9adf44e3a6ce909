"""The decision requests that a person's plain message in a channel may be meant to answer."""

from sqlalchemy import select

from ally.protocol.delivery import OpenRequest
from ally.protocol.messages import MessageKind, RoutingMode
from ally.server.chat.conversations.tables import ConversationRecord
from ally.server.chat.inbox.tables import inbox_entries
from ally.server.chat.messages.access import load_message
from ally.server.chat.messages.tables import MessageRecord, messages
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.queries import access_member
from ally.server.runs.routing.tables import DecisionRecord, decisions


def is_plain(message: MessageRecord) -> bool:
    """Whether a message is speech that is for nobody in particular."""
    is_for_nobody = message.routing_mode is RoutingMode.SILENT and not message.mention_ids
    return is_for_nobody and message.kind is MessageKind.TEXT and not message.deleted


def requests_open_to(
    tx: Transaction, actor: Actor, place: ConversationRecord, sent: MessageRecord | None
) -> list[OpenRequest]:
    """List the requests here that are in a person's inbox, oldest first.

    For a message that they have sent, list only those after which it is their first plain one.
    """
    if sent and not (sent.author_id == actor.member_id and is_plain(sent)):
        return []
    own = select(inbox_entries.c.message_id).filter_by(person_id=actor.member_id, done=False)
    query = select(decisions).filter_by(source_id=place.id).where(decisions.c.id.in_(own))
    found = tx.all(DecisionRecord, query.order_by(decisions.c.seq))
    return [_show(tx, each) for each in found if sent is None or _is_next(tx, sent, each)]


def _is_next(tx: Transaction, sent: MessageRecord, request: DecisionRecord) -> bool:
    own = select(messages).filter_by(conversation_id=request.source_id, author_id=sent.author_id)
    between = own.where(messages.c.seq > request.seq, messages.c.seq < sent.seq)
    return sent.seq > request.seq and not any(map(is_plain, tx.all(MessageRecord, between)))


def _show(tx: Transaction, request: DecisionRecord) -> OpenRequest:
    entry = load_message(tx, request.id).entry
    assert entry, "an announcement names its task"
    handle = access_member(tx, request.agent_id).handle
    return OpenRequest(
        id=request.id, agent_id=request.agent_id, handle=handle, task_number=entry.number
    )
