"""Setting an agent's target in a conversation, or a thread's focus."""

from sqlalchemy import ColumnElement

from ally.protocol.base import Page
from ally.protocol.conversations import ConversationKind
from ally.protocol.events import TargetEvent
from ally.protocol.tasks import NewTarget, Target
from ally.server.agents.queries import access_agent
from ally.server.chat.conversations.access import (
    access_conversation,
    check_writable,
    is_member,
    load_conversation,
)
from ally.server.chat.conversations.queries import audience_of
from ally.server.chat.conversations.tables import ConversationRecord
from ally.server.chat.sharing.adoption import adopt_brief
from ally.server.core.errors import Invalid
from ally.server.core.events.log import append_event
from ally.server.core.ids import new_id
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.runs.routing.jobs import check_may_wake
from ally.server.runs.routing.tables import TargetRecord, targets
from ally.server.runs.routing.targets import announce_target, targets_where
from ally.server.tasks.access import access_on_board, check_not_closed


def set_target(
    tx: Transaction, actor: Actor, conversation_id: str, agent_id: str | None, new: NewTarget
) -> Target:
    """Set an agent's target in a conversation. With no agent, it is the thread's focus."""
    conversation = _access(tx, actor, conversation_id, agent_id)
    if agent_id and agent_id != actor.member_id:
        check_may_wake(tx, actor, access_agent(tx, agent_id), conversation)
    task = access_on_board(tx, actor, conversation.home_id, new.task_id)
    check_not_closed(tx, actor, task)
    if agent_id is None or access_agent(tx, agent_id).owner_id == actor.member_id:
        adopt_brief(tx, actor, task.id)
    tx.execute(targets.delete().where(*_slot(conversation, agent_id)))
    target = TargetRecord(
        id=new_id("tar"),
        conversation_id=conversation.id,
        agent_id=agent_id,
        task_id=task.id,
        set_by_id=actor.member_id,
        by_person=actor.run_scope is None,
        reason=new.reason,
        expires_at=tx.later(tx.settings.target_idle_seconds),
    )
    return announce_target(tx, conversation, tx.add(targets, target))


def clear_target(tx: Transaction, actor: Actor, conversation_id: str, agent_id: str | None) -> None:
    """Clear an agent's target, or a thread's focus.

    Anyone may clear that of an agent which is gone from there.
    """
    conversation = _access(tx, actor, conversation_id, agent_id)
    if agent_id and agent_id != actor.member_id:
        agent = access_agent(tx, agent_id)
        if agent.active and is_member(tx, conversation, agent.id):
            check_may_wake(tx, actor, agent, conversation)
    clear_targets(tx, *_slot(conversation, agent_id))


def list_targets(tx: Transaction, actor: Actor, conversation_id: str) -> Page[Target]:
    here = targets.c.conversation_id == access_conversation(tx, actor, conversation_id).id
    return Page(items=[Target.model_validate(vars(each)) for each in targets_where(tx, here)])


def clear_targets(tx: Transaction, *which: ColumnElement[bool]) -> None:
    for target in targets_where(tx, *which):
        event = TargetEvent(type="target.cleared", data=Target.model_validate(vars(target)))
        append_event(tx, event, audience_of(load_conversation(tx, target.conversation_id)))
    tx.execute(targets.delete().where(*which))


def _access(
    tx: Transaction, actor: Actor, conversation_id: str, agent_id: str | None
) -> ConversationRecord:
    conversation = access_conversation(tx, actor, conversation_id)
    check_writable(tx, actor, conversation)
    if conversation.kind is ConversationKind.TASK:
        raise Invalid("in_a_task", "In a task's discussion, that task is the active one.")
    if agent_id is None and conversation.is_top_level:
        raise Invalid("not_a_thread", "Only a thread has a focus. Set an agent's target instead.")
    return conversation


def _slot(conversation: ConversationRecord, agent_id: str | None) -> list[ColumnElement[bool]]:
    return [targets.c.conversation_id == conversation.id, targets.c.agent_id == agent_id]
