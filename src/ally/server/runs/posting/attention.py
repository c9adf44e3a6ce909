"""Whose attention a message gets: who takes part in its thread, and whose inbox it enters."""

from collections.abc import Sequence

from ally.protocol.conversations import ConversationKind, NotificationLevel
from ally.protocol.inbox import InboxKind
from ally.protocol.messages import MessageKind, Reason
from ally.server.chat.conversations.access import private_readers
from ally.server.chat.conversations.membership import add_participants
from ally.server.chat.conversations.notifications import at_level
from ally.server.chat.conversations.tables import ConversationRecord
from ally.server.chat.inbox.entries import notify
from ally.server.chat.messages.tables import MessageRecord
from ally.server.core.transaction import Transaction
from ally.server.people.queries import is_person
from ally.server.runs.routing.plan import Plan
from ally.server.runs.routing.wake import OWNER_CAN_RELEASE, waits_for_owner

_FOR_THE_OWNER = {
    **dict.fromkeys(OWNER_CAN_RELEASE, InboxKind.BLOCKED_WAKE),
    Reason.NOT_YOURS: InboxKind.REFUSED_MENTION,
}


def involve_members(
    tx: Transaction, conversation: ConversationRecord, message: MessageRecord, plan: Plan
) -> None:
    people = _mentioned_readers(tx, conversation, plan)
    if (
        message.kind in (MessageKind.TEXT, MessageKind.OWNER_QUOTE)
        and not conversation.is_top_level
    ):
        add_participants(
            tx, conversation, [*people, *_new_participants(conversation, message, plan)]
        )
    notify_of_message(tx, conversation, message, plan, people)


def notify_of_message(
    tx: Transaction,
    conversation: ConversationRecord,
    message: MessageRecord,
    plan: Plan,
    mentioned: Sequence[str] = (),
) -> None:
    """Add an inbox entry for each person mentioned, and each owner whose agent's wake is held."""
    kinds = dict.fromkeys(mentioned, InboxKind.MENTION)
    held = [each for each in plan.verdicts if waits_for_owner(message, each)]
    for reason, kind in _FOR_THE_OWNER.items():  # The last reason that applies names the entry.
        kinds |= {
            plan.agents[each.agent_id].owner_id: kind for each in held if each.reason is reason
        }
    by = message.author_id or message.principal_id
    for person_id, kind in kinds.items():
        if by and (message.outsider or person_id != message.author_id):
            notify(tx, [person_id], kind, conversation, by, message_id=message.id)


def _new_participants(
    conversation: ConversationRecord, message: MessageRecord, plan: Plan
) -> list[str]:
    """List whom a message adds to its thread or task.

    An agent watches a task only when it is set to, so that one mention does not enlist it.
    """
    author = [message.author_id] if message.author_id else []
    if conversation.kind is ConversationKind.TASK:
        return [] if message.run_id else author
    return author if plan.answers else [*author, *(agent.id for agent in plan.targets)]


def _mentioned_readers(tx: Transaction, conversation: ConversationRecord, plan: Plan) -> list[str]:
    people = [member.id for member in plan.mentioned if is_person(member) and member.active]
    if people and conversation.private:
        readers = private_readers(tx, [conversation.home_id])[conversation.home_id]
        people = [person_id for person_id in people if person_id in readers]
    if people and conversation.kind is ConversationKind.TASK:
        return at_level(
            tx, conversation.id, people, NotificationLevel.ALL, NotificationLevel.MENTIONS
        )
    return people
