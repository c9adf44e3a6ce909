"""Sending a message. People, agents and bridges all come through here."""

from dataclasses import dataclass

from sqlalchemy import bindparam, exists, select

from ally.protocol.conversations import ConversationKind
from ally.protocol.messages import Message, NewMessage
from ally.server.chat.conversations.access import access_conversation, check_writable
from ally.server.chat.conversations.tables import ConversationRecord, memberships
from ally.server.chat.messages.access import access_within, files_to_attach, load_message
from ally.server.chat.messages.queries import show_message, show_messages
from ally.server.chat.messages.store import check_text
from ally.server.chat.messages.tables import MessageRecord, messages
from ally.server.core.errors import Invalid
from ally.server.core.prepared import Prepared
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.runs.posting.post import post, repeat_in_task
from ally.server.runs.routing.plan import Plan, plan_message, too_many_agents

# Only the index of these three columns gives this order. Asked for plain equality while the table
# is still small, PostgreSQL settles on a plan that reads the whole conversation at each send.
_EARLIER = (
    select(messages.c.id)
    .filter_by(conversation_id=bindparam("conversation_id"), author_id=bindparam("author_id"))
    .where(messages.c.client_id.between(bindparam("client_id"), bindparam("client_id")))
    .order_by(messages.c.client_id)
)
_JOINED = exists().where(
    memberships.c.conversation_id == bindparam("home_id"),
    memberships.c.member_id == bindparam("author_id"),
)
# Asked together, which saves each send a trip to PostgreSQL.
_BEFORE_SENDING = Prepared(select(_EARLIER.label("earlier_id"), _JOINED.label("joined")))


@dataclass(frozen=True)
class _SoFar:
    earlier_id: str | None  # Of the message that has this `client_id` already.
    joined: bool


def send_message(tx: Transaction, actor: Actor, conversation_id: str, new: NewMessage) -> Message:
    """Send a message.

    Sent again with the same `client_id`, it returns the first message and does nothing.
    """
    conversation = access_conversation(tx, actor, conversation_id)
    so_far = _so_far(tx, actor, conversation, new.client_id)
    if so_far.earlier_id:
        return show_messages(tx, [load_message(tx, so_far.earlier_id)], conversation)[0]
    check_writable(tx, actor, conversation)
    check_text(tx, new.text, may_be_empty=bool(new.file_ids))
    files = files_to_attach(tx, actor, new.file_ids)
    if new.refers_to_id:
        access_within(tx, actor, conversation.home_id, new.refers_to_id)
    plan = plan_message(
        tx, actor, conversation, new.text, new.ask_agent_ids, new.refers_to_id, new.task_id
    )
    plan.check(broadcast_confirmed=new.confirm_broadcast)
    message = post(
        tx,
        actor,
        conversation,
        plan,
        new.text,
        joined=so_far.joined,
        client_id=new.client_id,
        attachments=files,
        refers_to_id=new.refers_to_id,
        task_id=_discussion(tx, actor, conversation, new.task_id).id if new.task_id else None,
    )
    if new.also_to_task_id:
        discussion = _discussion(tx, actor, conversation, new.also_to_task_id)
        _copy_to_task(tx, actor, discussion, message, plan)
    return show_message(conversation, message)


def _discussion(
    tx: Transaction, actor: Actor, place: ConversationRecord, task_id: str
) -> ConversationRecord:
    discussion = access_conversation(tx, actor, task_id)
    if discussion.kind is not ConversationKind.TASK or discussion.home_id != place.home_id:
        raise Invalid("other_board", "That is not a task on this conversation's board.")
    return discussion


def _copy_to_task(
    tx: Transaction,
    actor: Actor,
    discussion: ConversationRecord,
    message: MessageRecord,
    routed: Plan,
) -> None:
    """Copy a message into a task's discussion.

    The copy wakes agents only if the original was for nobody.
    """
    if discussion.id not in (message.conversation_id, routed.answered_task_id):
        addressed = routed.targets or routed.mentioned
        plan = Plan() if addressed else plan_message(tx, actor, discussion, message.text)
        if refusal := too_many_agents(tx, plan.verdicts):
            raise refusal
        repeat_in_task(tx, actor, discussion, message, plan)


def sent_before(
    tx: Transaction, actor: Actor, conversation: ConversationRecord, client_id: str | None
) -> MessageRecord | None:
    earlier_id = client_id and _so_far(tx, actor, conversation, client_id).earlier_id
    return load_message(tx, earlier_id) if earlier_id else None


def _so_far(
    tx: Transaction, actor: Actor, conversation: ConversationRecord, client_id: str | None
) -> _SoFar:
    place = {"conversation_id": conversation.id, "home_id": conversation.home_id}
    return tx.get(_SoFar, _BEFORE_SENDING, author_id=actor.member_id, client_id=client_id, **place)
