"""What every message goes through once it has passed its checks."""

from dataclasses import dataclass, replace
from typing import Unpack

from ally.protocol.conversations import ConversationKind
from ally.protocol.entries import Entry
from ally.protocol.messages import MessageKind, Outsider, RoutingMode
from ally.server.chat.conversations.access import is_member, load_conversation, top_level_of
from ally.server.chat.conversations.cursors import move_cursor
from ally.server.chat.conversations.membership import add_membership
from ally.server.chat.conversations.tables import ConversationRecord
from ally.server.chat.messages.sealed_files import seal_files_of
from ally.server.chat.messages.store import MessageParts, store_message
from ally.server.chat.messages.tables import MessageRecord
from ally.server.chat.sharing.adoption import adopt_brief
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.runs.posting.attention import involve_members
from ally.server.runs.posting.held_answers import ANSWER_HELD, note_answer
from ally.server.runs.routing.plan import Plan
from ally.server.runs.routing.wake import (
    apply_verdicts,
    record_wake,
    runs_woken_by,
    waits_for_owner,
)


def post(
    tx: Transaction,
    actor: Actor,
    conversation: ConversationRecord,
    plan: Plan,
    text: str,
    kind: MessageKind = MessageKind.TEXT,
    entry: Entry | None = None,
    *,
    joined: bool = False,
    **parts: Unpack[MessageParts],
) -> MessageRecord:
    """Store a message that has passed its checks, and carry out its plan.

    Writing in public joins the channel. `joined` says that the actor is known to be in it already.
    """
    if not (conversation.private or joined or is_member(tx, conversation, actor.member_id)):
        add_membership(tx, top_level_of(tx, conversation), actor.member_id)
    message = store_message(
        tx,
        conversation,
        kind,
        text,
        author_id=actor.member_id,
        principal_id=actor.principal_id,
        outsider=actor.outsider,
        outsider_led=actor.lineage.has_outsider,
        untrusted=actor.lineage.has_untrusted_outsider,
        run_id=actor.run_scope.run_id if actor.run_scope else None,
        schedule=actor.run_scope.trigger if actor.run_scope else None,
        mention_ids=tuple(member.id for member in plan.mentioned),
        routing_mode=plan.mode,
        verdicts=plan.verdicts,
        entry=entry,
        **parts,
    )
    if actor.in_person and kind is not MessageKind.ANNOUNCEMENT:  # Made from elsewhere.
        move_cursor(tx, actor.member_id, conversation, message.seq)
    made_in = actor.run_scope.task_id if actor.run_scope and actor.run_scope.sealed else None
    seal_files_of(tx, message, conversation.id, message.task_id, made_in)
    involve_members(tx, conversation, message, plan)
    _adopt(tx, actor, conversation, message, plan)
    wake_as_planned(tx, actor, conversation, message, plan)
    return message


def wake_as_planned(
    tx: Transaction,
    actor: Actor,
    conversation: ConversationRecord,
    message: MessageRecord,
    plan: Plan,
) -> None:
    if plan.answered_task_id:
        _answer_in_task(tx, actor, load_conversation(tx, plan.answered_task_id), message, plan)
        return
    apply_verdicts(tx, conversation, message, plan.agents)
    if plan.answers and any(waits_for_owner(message, each) for each in plan.verdicts):
        note_answer(tx, plan.answers, message, ANSWER_HELD)


@dataclass(frozen=True)
class Relayed:
    """What a follow-up brings from outside. With words, it has the account that they came by."""

    outsider: Outsider | None = None
    text: str = ""
    author_id: str | None = None


def post_follow_up(
    tx: Transaction,
    discussion: ConversationRecord,
    cause: MessageRecord,
    plan: Plan,
    entry: Entry,
    delay_seconds: float,
    refers_to_id: str | None = None,
    relayed: Relayed | None = None,
) -> MessageRecord:
    """Post an entry by Ally itself in a task, on behalf of whoever is behind `cause`."""
    relayed = relayed or Relayed()
    message = store_message(
        tx,
        discussion,
        MessageKind.ACTIVITY,
        relayed.text,
        entry=entry,
        author_id=relayed.author_id,
        outsider=relayed.outsider,
        principal_id=cause.principal_id,
        outsider_led=cause.outsider_led,
        cause_id=cause.id,
        refers_to_id=refers_to_id,
        routing_mode=plan.mode,
        verdicts=plan.verdicts,
    )
    involve_members(tx, discussion, message, plan)
    apply_verdicts(tx, discussion, message, plan.agents, delay_seconds)
    return message


def repeat_in_task(
    tx: Transaction,
    actor: Actor,
    discussion: ConversationRecord,
    message: MessageRecord,
    plan: Plan,
) -> MessageRecord:
    same: MessageParts = {
        "attachments": message.attachments,
        "quoted": message.quoted,
        "refers_to_id": message.id,
    }
    speaker = replace(actor, outsider=message.outsider)
    return post(tx, speaker, discussion, plan, message.text, message.kind, **same)


def _adopt(
    tx: Transaction,
    actor: Actor,
    conversation: ConversationRecord,
    message: MessageRecord,
    plan: Plan,
) -> None:
    """Let the actor's agents read a task's brief, if the message sends one of them to that task."""
    named_there = (
        conversation.kind is ConversationKind.TASK and plan.mode is RoutingMode.DIRECT_MENTIONS
    )
    task_id = message.task_id or (conversation.id if named_there else None)
    if task_id and any(agent.owner_id == actor.member_id for agent in plan.agents.values()):
        adopt_brief(tx, actor, task_id)


def _answer_in_task(
    tx: Transaction, actor: Actor, discussion: ConversationRecord, answer: MessageRecord, plan: Plan
) -> None:
    """Repeat an answer in the task's discussion, and wake the agent there, where it asked."""
    entry = repeat_in_task(tx, actor, discussion, answer, replace(plan, answers=None, mentioned=()))
    for agent_id, run in runs_woken_by(tx, entry).items():
        record_wake(tx, answer, plan.agents[agent_id], run.chain_id, run)
