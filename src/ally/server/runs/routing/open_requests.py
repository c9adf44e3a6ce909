"""The requests that a person's plain message in a channel may be meant to answer."""

from datetime import timedelta

from sqlalchemy import select

from ally.protocol.delivery import OpenRequest
from ally.protocol.entries import AnnouncementKind
from ally.protocol.messages import MessageKind, Outcome, RoutingMode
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
FOLLOW_UP = timedelta(minutes=10)


def is_plain(message: MessageRecord) -> bool:
    """Whether a message is a member's speech that is for nobody in particular."""
    if message.outsider:
        return False
    is_for_nobody = message.routing_mode is RoutingMode.SILENT and not message.mention_ids
    return is_for_nobody and message.kind is MessageKind.TEXT and not message.deleted


def requests_open_to(
    tx: Transaction, actor: Actor, place: ConversationRecord, sent: MessageRecord | None
) -> list[OpenRequest]:
    """List the decision requests here that are in a person's inbox, and their last exchange.

    For a message that they have sent, list only decisions after which it is their first plain one.
    """
    if actor.outsider or (sent and not (sent.author_id == actor.member_id and is_plain(sent))):
        return []
    own = select(inbox_entries.c.message_id).filter_by(person_id=actor.member_id, done=False)
    query = select(decisions).filter_by(source_id=place.id).where(decisions.c.id.in_(own))
    found = tx.all(DecisionRecord, query.order_by(decisions.c.seq))
    asking = [load_message(tx, each.id) for each in found if not sent or _is_next(tx, sent, each)]
    offers = [*(_show(tx, each) for each in asking), last_exchange(tx, actor, place, sent)]
    return [each for each in offers if each]


def last_exchange(
    tx: Transaction, actor: Actor, place: ConversationRecord, sent: MessageRecord | None
) -> OpenRequest | None:
    """A person's last exchange with an agent, if only they have written since.

    It counts for as long as the agent waits for a reply, and otherwise for a few minutes.
    """
    spoken = select(messages).filter_by(conversation_id=place.id).where(is_speech())
    newest = tx.all(MessageRecord, spoken.order_by(messages.c.seq.desc()).limit(MOST_SINCE + 1))
    last = next((each for each in newest if not _leaves_it_open(actor, each)), None)
    if last is None or last.principal_id != actor.member_id or last.outsider:
        return None
    if sent and sent.id != newest[0].id:
        return None
    offer = _show(tx, last)
    if offer is None or offer.announcement is AnnouncementKind.DECISION_REQUEST:
        return None
    follows_up = sent and not last.schedule and sent.created_at - last.created_at < FOLLOW_UP
    return offer if offer.asks or follows_up else None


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


def _show(tx: Transaction, message: MessageRecord) -> OpenRequest | None:
    """Describe an agent's message, or a person's that has woken one agent."""
    woken = [each.agent_id for each in message.verdicts if each.outcome is Outcome.TARGETED]
    agent_ids, entry = [message.author_id or ""] if message.run_id else woken, message.entry
    if len(agent_ids) != 1:
        return None
    return OpenRequest(
        id=message.id,
        asks=message.run_id is not None and _asks(message),
        agent_id=agent_ids[0],
        handle=access_member(tx, agent_ids[0]).handle,
        announcement=entry.announcement if entry else None,
        task_number=entry.number if entry else None,
    )


def _asks(said: MessageRecord) -> bool:
    if said.entry is None:
        return asks_something(said.text)
    return said.entry.announcement is AnnouncementKind.DECISION_REQUEST or asks_for_a_reply(said)
