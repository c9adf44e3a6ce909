"""Finding the messages that make up a request, which is often more than what woke the run."""

from datetime import timedelta

from sqlalchemy import select

from ally.protocol.messages import MessageKind, RoutingMode
from ally.server.chat.conversations.tables import ConversationRecord
from ally.server.chat.messages.access import find_message, select_in
from ally.server.chat.messages.questions import asks_something
from ally.server.chat.messages.tables import MessageRecord, messages
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.runs.routing.wake import waking_messages
from ally.server.runs.tables import RunRecord, runs

MOST_ROUNDS = 3
LEAD_UP = timedelta(minutes=30)


def request_behind(
    tx: Transaction, actor: Actor, place: ConversationRecord, run: RunRecord
) -> list[MessageRecord]:
    """List what woke a run, after the agent's questions just before it and what led to those."""
    request = waking_messages(tx, actor, place, run)
    request[:0] = _said_just_before(tx, actor, place, request[0]) if request else []
    before = select(runs).filter_by(conversation_id=place.id, session_id=run.session_id)
    before = before.where(runs.c.position < run.position).order_by(runs.c.position.desc())
    for earlier in tx.all(RunRecord, before.limit(MOST_ROUNDS)):
        reply = find_message(tx, actor, earlier.reply_id or "")
        if earlier.task_id or not (reply and asks_something(reply.text)):
            break
        request = [*waking_messages(tx, actor, place, earlier), reply, *request]
    return request


def _said_just_before(
    tx: Transaction, actor: Actor, place: ConversationRecord, first: MessageRecord
) -> list[MessageRecord]:
    """The same person's last messages, which woke nobody: people often mention an agent last."""
    lead_up = select_in(actor, place).where(
        messages.c.seq.between(first.seq - MOST_ROUNDS, first.seq - 1),
        messages.c.author_id == first.author_id,
        messages.c.kind == MessageKind.TEXT,
        messages.c.routing_mode == RoutingMode.SILENT,
        messages.c.created_at > first.created_at - LEAD_UP,
    )
    found = tx.all(MessageRecord, lead_up.order_by(messages.c.seq.desc()))
    return [each for back, each in enumerate(found, 1) if each.seq == first.seq - back][::-1]
