"""#general: the channel that a workspace starts with, and that new people join."""

from ally.protocol.conversations import ConversationKind, NewChannel
from ally.server.chat.conversations.create import create_channel
from ally.server.chat.conversations.membership import add_membership
from ally.server.chat.conversations.queries import find_conversation
from ally.server.core.transaction import Transaction
from ally.server.people.queries import actor_for_person

GENERAL = "general"


def create_general(tx: Transaction, admin_id: str) -> None:
    create_channel(tx, actor_for_person(tx, admin_id), NewChannel(name=GENERAL))


def join_general(tx: Transaction, person_id: str) -> None:
    general = find_conversation(tx, ConversationKind.CHANNEL, GENERAL)
    if general and not general.private:
        add_membership(tx, general, person_id)
