"""Decision requests that wait for an answer, and which of them a message answers."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, select

from ally.protocol.conversations import ConversationKind
from ally.protocol.entries import AnnouncementKind
from ally.protocol.messages import RoutingMode
from ally.server.chat.conversations.tables import ConversationRecord
from ally.server.chat.inbox.entries import mark_entries_done
from ally.server.chat.inbox.tables import inbox_entries
from ally.server.chat.messages.access import load_message
from ally.server.chat.messages.tables import messages
from ally.server.core.transaction import Transaction
from ally.server.runs.routing.tables import DecisionRecord, decisions, wakes
from ally.server.runs.tables import RunRecord

_ASK_FOR_A_REPLY = (AnnouncementKind.REVIEW_REQUEST, AnnouncementKind.BLOCKER)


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
    is_about_root = refers_to_id in (None, conversation.root_id)
    return found or (_request_at_root(tx, conversation, named) if is_about_root else None)


def _request_at_root(
    tx: Transaction, thread: ConversationRecord, named: Sequence[str]
) -> DecisionRecord | None:
    """An agent's review request or blocker that a thread hangs from. Replies are answers too."""
    root = load_message(tx, thread.root_id) if thread.root_id else None
    if not (root and root.run_id and root.author_id and root.entry):
        return None
    if root.entry.announcement not in _ASK_FOR_A_REPLY or (named and root.author_id not in named):
        return None
    task_id = root.entry.task_id
    return DecisionRecord(root.id, root.conversation_id, root.seq, task_id, root.author_id)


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
