"""A run's active task. Routing knows a task only as the conversation that has its id."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, or_, select

from ally.protocol.conversations import ConversationKind
from ally.protocol.events import TargetEvent
from ally.protocol.tasks import Target
from ally.server.agents.tables import AgentRecord
from ally.server.chat.conversations.queries import audience_of
from ally.server.chat.conversations.tables import ConversationRecord
from ally.server.chat.messages.tables import MessageRecord
from ally.server.chat.sharing.coverage import may_wake
from ally.server.core.events.log import append_event
from ally.server.core.transaction import Transaction
from ally.server.runs.routing.decide import is_broadcast
from ally.server.runs.routing.tables import TargetRecord, targets


@dataclass(frozen=True)
class ActiveTask:
    id: str
    by_person: bool


def active_task(
    tx: Transaction, conversation: ConversationRecord, message: MessageRecord, agent: AgentRecord
) -> ActiveTask | None:
    """Find the active task for a wake.

    It is the first of: the message's route, the task that it is in, the agent's target, the
    thread's focus.
    """
    by_person = message.author_id is not None and message.run_id is None
    if is_broadcast(message.routing_mode):
        return None
    if message.task_id:
        return ActiveTask(message.task_id, by_person)
    if conversation.kind is ConversationKind.TASK:
        return ActiveTask(conversation.id, by_person)
    if target := find_target(tx, conversation.id, agent):
        expires_at = tx.later(tx.settings.target_idle_seconds)
        announce_target(tx, conversation, tx.change(targets, target, expires_at=expires_at))
        return ActiveTask(target.task_id, target.by_person)
    return None


def find_target(tx: Transaction, conversation_id: str, agent: AgentRecord) -> TargetRecord | None:
    """The target that applies to an agent in a conversation: its own, or the thread's focus."""
    found = targets_for(tx, conversation_id, agent.id)
    return next((each for each in found if each.agent_id or _may_focus(tx, each, agent)), None)


def announce_target(
    tx: Transaction, conversation: ConversationRecord, target: TargetRecord
) -> Target:
    shown = Target.model_validate(vars(target))
    append_event(tx, TargetEvent(type="target.set", data=shown), audience_of(conversation))
    return shown


def _may_focus(tx: Transaction, focus: TargetRecord, agent: AgentRecord) -> bool:
    """Whether a thread's focus applies to an agent.

    Anyone can set one, but it applies only to the agents that they could wake.
    """
    return may_wake(tx, agent, focus.set_by_id, focus.conversation_id)


def targets_for(tx: Transaction, conversation_id: str, agent_id: str) -> list[TargetRecord]:
    """List the agent's own target in a conversation, and then the thread's focus."""
    fitting = or_(targets.c.agent_id == agent_id, targets.c.agent_id.is_(None))
    return targets_where(tx, targets.c.conversation_id == conversation_id, fitting)


def targets_where(tx: Transaction, *conditions: ColumnElement[bool]) -> list[TargetRecord]:
    """List the matching targets that have not expired: agents' first, then the focus."""
    query = select(targets).where(targets.c.expires_at > tx.now, *conditions)
    return tx.all(TargetRecord, query.order_by(targets.c.agent_id.nulls_last()))
