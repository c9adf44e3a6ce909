"""Opening the thread under a message."""

from ally.protocol.conversations import Conversation, ConversationKind
from ally.protocol.messages import MessageKind, Outcome
from ally.server.chat.conversations.access import check_writable, is_member, load_conversation
from ally.server.chat.conversations.create import add_conversation
from ally.server.chat.conversations.membership import add_participants
from ally.server.chat.conversations.queries import find_conversation, get_conversation
from ally.server.chat.conversations.tables import ConversationRecord
from ally.server.chat.messages.access import access_message
from ally.server.chat.messages.tables import MessageRecord
from ally.server.core.errors import Invalid
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.queries import members_by_id


def open_thread(tx: Transaction, actor: Actor, message_id: str) -> Conversation:
    thread = thread_under(tx, actor, access_message(tx, actor, message_id))
    return get_conversation(tx, actor, thread.id)


def thread_under(tx: Transaction, actor: Actor, root: MessageRecord) -> ConversationRecord:
    """Find or create the thread under a message.

    The message's author and the agents that it woke take part from the start. So does the agent of
    a one-to-one DM, where there is nobody else to talk to.
    """
    if thread := find_conversation(tx, ConversationKind.THREAD, root.id):
        return thread
    top_level = load_conversation(tx, root.conversation_id)
    if not top_level.is_top_level:
        raise Invalid("nested_thread", "A reply cannot carry a thread. Reply in the same thread.")
    check_writable(tx, actor, top_level)
    thread = add_conversation(
        tx, actor, ConversationKind.THREAD, root.id, top_level, root_id=root.id
    )
    woken = [each.agent_id for each in root.verdicts if each.outcome is Outcome.TARGETED]
    author_id = None if root.kind is MessageKind.ANNOUNCEMENT and root.run_id else root.author_id
    concerned = [each for each in (author_id, *woken) if each and is_member(tx, top_level, each)]
    if len(top_level.member_ids) == 2:
        concerned += [m.id for m in members_by_id(tx, top_level.member_ids).values() if m.owner_id]
    add_participants(tx, thread, concerned)
    return thread


def join_thread_of(
    tx: Transaction, conversation: ConversationRecord, message: MessageRecord, agent_id: str
) -> None:
    """Add an agent that a message wakes late to the thread that it is in, or the one under it."""
    under = find_conversation(tx, ConversationKind.THREAD, message.id)
    thread = under if conversation.is_top_level else conversation
    if thread and thread.kind is ConversationKind.THREAD:
        add_participants(tx, thread, [agent_id])
