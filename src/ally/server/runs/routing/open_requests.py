"""The requests that a person's plain message in a channel may be meant to answer."""

from sqlalchemy import select

from ally.protocol.delivery import OpenRequest
from ally.protocol.messages import MessageKind, RoutingMode
from ally.server.chat.conversations.tables import ConversationRecord
from ally.server.chat.inbox.tables import inbox_entries
from ally.server.chat.messages.access import is_speech, load_message
from ally.server.chat.messages.questions import asks_something
from ally.server.chat.messages.tables import MessageRecord, messages
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.queries import access_member
from ally.server.runs.routing.decisions import asks_for_a_reply
from ally.server.runs.routing.tables import DecisionRecord, decisions

# People split a reply into a few messages. After more, they have turned to something else.
MOST_SINCE = 3


def is_plain(message: MessageRecord) -> bool:
    """Whether a message is speech that is for nobody in particular."""
    is_for_nobody = message.routing_mode is RoutingMode.SILENT and not message.mention_ids
    return is_for_nobody and message.kind is MessageKind.TEXT and not message.deleted


def requests_open_to(
    tx: Transaction, actor: Actor, place: ConversationRecord, sent: MessageRecord | None
) -> list[OpenRequest]:
    """List the decision requests here that are in a person's inbox, and what was just asked.

    For a message that they have sent, list only decisions after which it is their first plain one.
    """
    if sent and not (sent.author_id == actor.member_id and is_plain(sent)):
        return []
    own = select(inbox_entries.c.message_id).filter_by(person_id=actor.member_id, done=False)
    query = select(decisions).filter_by(source_id=place.id).where(decisions.c.id.in_(own))
    found = tx.all(DecisionRecord, query.order_by(decisions.c.seq))
    asking = [load_message(tx, each.id) for each in found if not sent or _is_next(tx, sent, each)]
    asking += filter(None, [just_asked(tx, actor, place, sent)])
    return [_show(tx, each) for each in asking]


def just_asked(
    tx: Transaction, actor: Actor, place: ConversationRecord, sent: MessageRecord | None
) -> MessageRecord | None:
    """An agent's question, review request or blocker, if only its person has written since."""
    spoken = select(messages).filter_by(conversation_id=place.id).where(is_speech())
    newest = tx.all(MessageRecord, spoken.order_by(messages.c.seq.desc()).limit(MOST_SINCE + 1))
    last = next((each for each in newest if not _leaves_it_open(actor, each)), None)
    if last is None or (sent and sent.id != newest[0].id):
        return None
    asks = asks_for_a_reply(last) if last.entry else asks_something(last.text)
    return last if asks and last.run_id and last.principal_id == actor.member_id else None


def said_between(tx: Transaction, after_seq: int, sent: MessageRecord) -> list[MessageRecord]:
    """The plain messages that a message's author wrote before it, since a request."""
    own = select(messages).filter_by(conversation_id=sent.conversation_id, author_id=sent.author_id)
    between = own.where(messages.c.seq > after_seq, messages.c.seq < sent.seq)
    return list(filter(is_plain, tx.all(MessageRecord, between.order_by(messages.c.seq))))


def _leaves_it_open(actor: Actor, message: MessageRecord) -> bool:
    """Whether a message after a question is part of the reply, or only an agent's files."""
    is_wordless = message.run_id is not None and not message.text
    return is_plain(message) and (message.author_id == actor.member_id or is_wordless)


def _is_next(tx: Transaction, sent: MessageRecord, request: DecisionRecord) -> bool:
    return sent.seq > request.seq and not said_between(tx, request.seq, sent)


def _show(tx: Transaction, request: MessageRecord) -> OpenRequest:
    agent, entry = access_member(tx, request.author_id or ""), request.entry
    return OpenRequest(
        id=request.id,
        agent_id=agent.id,
        handle=agent.handle,
        announcement=entry.announcement if entry else None,
        task_number=entry.number if entry else None,
    )
