"""Decision requests that wait for an answer, and which of them a message answers."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, select

from ally.protocol.conversations import ConversationKind
from ally.protocol.entries import AnnouncementKind
from ally.protocol.messages import MessageKind, RoutingMode
from ally.server.chat.conversations.tables import ConversationRecord
from ally.server.chat.inbox.entries import mark_entries_done
from ally.server.chat.inbox.tables import inbox_entries
from ally.server.chat.messages.tables import MessageRecord, messages
from ally.server.core.facts import TaskAnswered
from ally.server.core.transaction import Transaction
from ally.server.runs.routing.tables import DecisionRecord, decisions, wakes
from ally.server.runs.tables import RunRecord

_ASK_FOR_A_REPLY = (AnnouncementKind.REVIEW_REQUEST, AnnouncementKind.BLOCKER)


def asks_for_a_reply(message: MessageRecord) -> bool:
    """Whether it announces a review request or a blocker. The task's own record of one does not."""
    announced = message.entry if message.kind is MessageKind.ANNOUNCEMENT else None
    return announced is not None and announced.announcement in _ASK_FOR_A_REPLY


def decision_answered(
    tx: Transaction,
    conversation: ConversationRecord,
    refers_to_id: str | None,
    named: Sequence[str],
) -> DecisionRecord | None:
    """Find the decision request that a message answers.

    It is the one referred to, or else the thread's root, or else, outside a channel, the latest
    there. A message that names agents answers only one of theirs.
    """
    if refers_to_id:
        which = decisions.c.id == refers_to_id
    elif conversation.kind is ConversationKind.THREAD or len(conversation.member_ids) == 2:
        which = (decisions.c.id == conversation.root_id) | (
            decisions.c.source_id == conversation.id
        )
    else:
        return None
    if named:
        which &= decisions.c.agent_id.in_(named)
    found = tx.find(DecisionRecord, select(decisions).where(which).order_by(decisions.c.seq.desc()))
    return found or _request_replied_to(tx, conversation, refers_to_id, named)


def _request_replied_to(
    tx: Transaction, place: ConversationRecord, refers_to_id: str | None, named: Sequence[str]
) -> DecisionRecord | None:
    """An agent's review request or blocker, which a message refers to or its thread hangs from."""
    asked_id = refers_to_id or place.root_id
    asked = tx.lookup(MessageRecord, messages, id=asked_id) if asked_id else None
    if not (asked and asked.run_id and asked.author_id and asked.entry):
        return None
    is_here = asked.id == place.root_id or asked.conversation_id == place.id
    is_for_it = not named or asked.author_id in named
    if not (is_here and is_for_it and asks_for_a_reply(asked)):
        return None
    task_id = asked.entry.task_id
    return DecisionRecord(asked.id, asked.conversation_id, asked.seq, task_id, asked.author_id)


def settle_decisions(tx: Transaction, task_id: str, agent_id: str) -> None:
    """Close an agent's requests in a task, as it is woken there with a person's answer."""
    asked = (decisions.c.task_id == task_id, decisions.c.agent_id == agent_id)
    if tx.exists(select(decisions.c.id).where(*asked)):
        close_decisions(tx, *asked)
        tx.record(TaskAnswered(task_id))


def close_decisions(tx: Transaction, *which: ColumnElement[bool]) -> None:
    if closed := tx.scalars(decisions.delete().where(*which).returning(decisions.c.id)):
        mark_entries_done(tx, inbox_entries.c.message_id.in_(closed))


def awaits_answer(tx: Transaction, task_id: str) -> bool:
    return tx.exists(select(decisions.c.id).filter_by(task_id=task_id))


def has_asked(tx: Transaction, run: RunRecord, task_id: str) -> bool:
    """Whether a decision request that this run made for a task is still open."""
    asked = select(decisions.c.id).join(messages, messages.c.id == decisions.c.id)
    return tx.exists(asked.where(decisions.c.task_id == task_id, messages.c.run_id == run.id))


def brings_last_answer(tx: Transaction, run: RunRecord, task_id: str) -> bool:
    """Whether an answer woke a run that is about to begin, and the task waits for no other."""
    woke = select(messages.c.id).join(wakes).where(wakes.c.run_id == run.id)
    answers = woke.where(messages.c.routing_mode == RoutingMode.DECISION_REPLY)
    return run.started_at is None and tx.exists(answers) and not awaits_answer(tx, task_id)
