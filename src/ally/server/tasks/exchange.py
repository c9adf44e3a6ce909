"""Finding the messages that make up a request, when the agent first had to ask back."""

from sqlalchemy import select

from ally.server.chat.conversations.tables import ConversationRecord
from ally.server.chat.messages.access import find_message
from ally.server.chat.messages.tables import MessageRecord
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.runs.routing.wake import waking_messages
from ally.server.runs.tables import RunRecord, runs
from ally.server.tasks.questions import asks_something

MOST_ROUNDS = 3


def request_behind(
    tx: Transaction, actor: Actor, place: ConversationRecord, run: RunRecord
) -> list[MessageRecord]:
    """List what woke a run, after the agent's questions just before it and what led to those."""
    request = waking_messages(tx, actor, place, run)
    before = select(runs).filter_by(conversation_id=place.id, session_id=run.session_id)
    before = before.where(runs.c.position < run.position).order_by(runs.c.position.desc())
    for earlier in tx.all(RunRecord, before.limit(MOST_ROUNDS)):
        reply = find_message(tx, actor, earlier.reply_id or "")
        if earlier.task_id or not (reply and asks_something(reply.text)):
            break
        request = [*waking_messages(tx, actor, place, earlier), reply, *request]
    return request
