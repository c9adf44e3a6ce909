"""Send as answer: a plain message that woke nobody becomes the answer to an agent."""

from ally.protocol.messages import Message
from ally.server.chat.conversations.access import check_writable, load_conversation
from ally.server.chat.conversations.tables import ConversationRecord
from ally.server.chat.messages.access import access_message, load_message
from ally.server.chat.messages.queries import get_message
from ally.server.chat.messages.store import change_routing
from ally.server.chat.messages.tables import MessageRecord
from ally.server.core.errors import Conflict, Forbidden
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.runs.posting.attention import notify_of_message
from ally.server.runs.posting.post import repeat_in_task, wake_as_planned
from ally.server.runs.routing.open_requests import is_plain, last_exchange, said_between
from ally.server.runs.routing.plan import Plan, plan_message


def send_as_answer(tx: Transaction, actor: Actor, message_id: str, request_id: str) -> Message:
    """Route one's own message as if it had been sent in answer. A repeat changes nothing."""
    message = access_message(tx, actor, message_id)
    if message.author_id != actor.member_id:
        raise Forbidden("author_only", "Only its author can send a message as an answer.")
    if message.verdicts and message.refers_to_id == request_id:
        return get_message(tx, actor, message.id)
    conversation = load_conversation(tx, message.conversation_id)
    check_writable(tx, actor, conversation)
    plan = _plan_answer(tx, actor, conversation, message, request_id) if is_plain(message) else None
    if plan is None:
        raise Conflict(
            "not_an_answer",
            "That request is settled or is elsewhere, or this message was for someone else.",
        )
    if plan.answered_task_id:
        _bring_the_rest(tx, actor, conversation, message, plan.answered_task_id)
    message = change_routing(tx, message, plan.mode, plan.verdicts, request_id)
    notify_of_message(tx, conversation, message, plan)
    wake_as_planned(tx, actor, conversation, message, plan)
    return get_message(tx, actor, message.id)


def _plan_answer(
    tx: Transaction, actor: Actor, place: ConversationRecord, sent: MessageRecord, request_id: str
) -> Plan | None:
    """An answer to a task's request goes to that task. Any other is as a mention."""
    plan = plan_message(tx, actor, place, sent.text, refers_to_id=request_id)
    if plan.answers:
        return plan if plan.answers.source_id == place.id else None
    exchange = last_exchange(tx, actor, place, sent)
    if exchange and exchange.id == request_id:
        return plan_message(tx, actor, place, sent.text, [exchange.agent_id])
    return None


def _bring_the_rest(
    tx: Transaction, actor: Actor, place: ConversationRecord, last: MessageRecord, task_id: str
) -> None:
    """Repeat in the task the earlier parts of a reply that was split into several messages."""
    exchange = last_exchange(tx, actor, place, last)
    asked = load_message(tx, exchange.id) if exchange else None
    if asked and asked.entry and asked.entry.task_id == task_id:
        for part in said_between(tx, asked.seq, last):
            repeat_in_task(tx, actor, load_conversation(tx, task_id), part, Plan())
