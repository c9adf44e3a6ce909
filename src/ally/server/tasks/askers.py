"""Finding the chat in which whoever asked for a task's run is looking."""

from sqlalchemy import or_, select

from ally.protocol.conversations import ConversationKind
from ally.protocol.messages import MessageKind, RoutingMode
from ally.server.chat.conversations.access import load_conversation
from ally.server.chat.conversations.tables import ConversationRecord, conversations
from ally.server.chat.messages.access import load_message
from ally.server.chat.messages.tables import MessageRecord, messages
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.runs.routing.wake import chat_behind, waking_messages
from ally.server.runs.tables import RunRecord, runs
from ally.server.tasks.access import has_agent, load_task
from ally.server.tasks.tables import TaskRecord

_BROUGHT_IN = (RoutingMode.DECISION_REPLY, RoutingMode.TASK_DISPATCH)


def where_to_ask(tx: Transaction, actor: Actor, run: RunRecord, task: TaskRecord) -> str | None:
    """The chat of the task's board in which a run's asker would see a question.

    None if they wrote in the task itself, or if it is a planning agent, which the stall will wake.
    """
    place = load_conversation(tx, run.conversation_id)
    if place.kind is not ConversationKind.TASK:
        return place.id
    modes = {each.routing_mode for each in waking_messages(tx, actor, place, run)}
    planned = task.parent_id is not None and has_agent(tx, load_task(tx, task.parent_id))
    assigned = not planned and modes == {RoutingMode.TASK_DISPATCH}
    if assigned or RoutingMode.DECISION_REPLY in modes or place.id != task.id:
        return task.source_id
    chat = chat_that_asked(tx, actor, run, task)
    return on_the_board(task, chat) if chat else None


def chat_that_asked(
    tx: Transaction, actor: Actor, run: RunRecord, task: TaskRecord
) -> ConversationRecord | None:
    """The last chat from which words were brought into a task, if they woke this run there."""
    if run.conversation_id != task.id:
        return None
    waking = waking_messages(tx, actor, load_conversation(tx, task.id), run)
    return next(filter(None, (_brought_from(tx, each) for each in reversed(waking))), None)


def on_the_board(task: TaskRecord, chat: ConversationRecord | None) -> str:
    """That chat if it is on the task's board, and otherwise the task's source."""
    return chat.id if chat and chat.home_id == task.home_id else task.source_id


def dm_that_follows(tx: Transaction, person_id: str, task: TaskRecord) -> ConversationRecord | None:
    """The chat on another board from which a person last had something said in a task.

    Only a run in its owner's DM writes on other boards, so nobody else reads that chat.
    """
    of_a_chat = select(runs.c.id).join(conversations, conversations.c.id == runs.c.conversation_id)
    of_a_chat = of_a_chat.where(conversations.c.kind != ConversationKind.TASK)
    said = select(messages).where(
        messages.c.conversation_id == task.id,
        messages.c.principal_id == person_id,
        messages.c.kind.in_((MessageKind.TEXT, MessageKind.BRIEF)),
        or_(messages.c.run_id.is_(None), of_a_chat.where(runs.c.id == messages.c.run_id).exists()),
    )
    last = tx.find(MessageRecord, said.order_by(messages.c.seq.desc()).limit(1))
    chat = last and chat_behind(tx, last)
    return chat if chat and chat.home_id != task.home_id else None


def _brought_from(tx: Transaction, message: MessageRecord) -> ConversationRecord | None:
    """The chat in which a person said it, or asked the agent that has passed it on."""
    if not (message.routing_mode in _BROUGHT_IN and message.refers_to_id):
        return chat_behind(tx, message)
    place = load_conversation(tx, load_message(tx, message.refers_to_id).conversation_id)
    return None if place.kind is ConversationKind.TASK else place
