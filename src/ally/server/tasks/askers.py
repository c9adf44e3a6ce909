"""Finding the chat in which whoever asked for a task's run is looking."""

from ally.protocol.conversations import ConversationKind
from ally.protocol.messages import MessageKind, RoutingMode
from ally.server.chat.conversations.access import load_conversation
from ally.server.chat.conversations.tables import ConversationRecord
from ally.server.chat.messages.access import load_message
from ally.server.chat.messages.tables import MessageRecord
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.runs.queries import load_run
from ally.server.runs.routing.wake import waking_messages
from ally.server.runs.tables import RunRecord
from ally.server.tasks.access import has_agent, load_task
from ally.server.tasks.tables import TaskRecord

_BROUGHT_IN = (RoutingMode.DECISION_REPLY, RoutingMode.TASK_DISPATCH)


def where_the_asker_is(
    tx: Transaction, actor: Actor, run: RunRecord, task: TaskRecord
) -> str | None:
    """The conversation in which a run's asker would see a question.

    None if they wrote in the task itself, or if it is a planning agent, which the stall will wake.
    """
    place = load_conversation(tx, run.conversation_id)
    if place.kind is not ConversationKind.TASK:
        return place.id
    modes = {each.routing_mode for each in waking_messages(tx, actor, place, run)}
    planned = task.parent_id is not None and has_agent(tx, load_task(tx, task.parent_id))
    assigned = not planned and modes == {RoutingMode.TASK_DISPATCH}
    is_away = assigned or RoutingMode.DECISION_REPLY in modes or place.id != task.id
    return task.source_id if is_away else where_it_was_said(tx, actor, run)


def where_it_was_said(tx: Transaction, actor: Actor, run: RunRecord) -> str | None:
    """The last chat from which words were brought into the task that a run was woken in.

    What came from another board is answered in the task's source.
    """
    here = load_conversation(tx, run.conversation_id)
    for message in reversed(waking_messages(tx, actor, here, run)):
        if (place := _brought_from(tx, message)) and place.kind is not ConversationKind.TASK:
            return place.id if place.home_id == run.home_id else load_task(tx, here.id).source_id
    return None


def _brought_from(tx: Transaction, message: MessageRecord) -> ConversationRecord | None:
    """Where a person said it, or asked the agent that has passed it on."""
    if message.routing_mode in _BROUGHT_IN and message.refers_to_id:
        return load_conversation(tx, load_message(tx, message.refers_to_id).conversation_id)
    said = load_message(tx, message.cause_id) if message.cause_id else message
    if said.run_id and said.kind in (MessageKind.TEXT, MessageKind.BRIEF):
        return load_conversation(tx, load_run(tx, said.run_id).conversation_id)
    return None
