"""Send as answer: a plain message that woke nobody becomes the answer to a decision request."""

from ally.protocol.messages import Message
from ally.server.chat.conversations.access import check_writable, load_conversation
from ally.server.chat.messages.access import access_message
from ally.server.chat.messages.queries import get_message
from ally.server.chat.messages.store import change_routing
from ally.server.core.errors import Conflict, Forbidden
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.runs.posting.attention import notify_of_message
from ally.server.runs.posting.post import wake_as_planned
from ally.server.runs.routing.open_requests import is_plain
from ally.server.runs.routing.plan import plan_message


def send_as_answer(tx: Transaction, actor: Actor, message_id: str, request_id: str) -> Message:
    """Route one's own message as if it had been sent in answer. A repeat changes nothing."""
    message = access_message(tx, actor, message_id)
    if message.author_id != actor.member_id:
        raise Forbidden("author_only", "Only its author can send a message as an answer.")
    if message.verdicts and message.refers_to_id == request_id:
        return get_message(tx, actor, message.id)
    conversation = load_conversation(tx, message.conversation_id)
    check_writable(tx, actor, conversation)
    plan = plan_message(tx, actor, conversation, message.text, refers_to_id=request_id)
    if not (is_plain(message) and plan.answers and plan.answers.source_id == conversation.id):
        raise Conflict(
            "not_an_answer",
            "That request is settled or is elsewhere, or this message was for someone else.",
        )
    message = change_routing(tx, message, plan.mode, plan.verdicts, request_id)
    notify_of_message(tx, conversation, message, plan)
    wake_as_planned(tx, actor, conversation, message, plan)
    return get_message(tx, actor, message.id)
