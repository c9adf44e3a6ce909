"""Finding the tasks that a run has had a hand in."""

from sqlalchemy import ColumnElement, select

from ally.protocol.conversations import ConversationKind
from ally.protocol.messages import MessageKind
from ally.server.chat.conversations.access import load_conversation
from ally.server.chat.messages.tables import MessageRecord, messages
from ally.server.core.transaction import Transaction
from ally.server.runs.routing.tables import wakes
from ally.server.runs.tables import RunRecord
from ally.server.tasks.access import tasks_where
from ally.server.tasks.tables import CLOSED, TaskRecord, tasks


def tasks_of(tx: Transaction, run: RunRecord) -> list[TaskRecord]:
    """List the open tasks that may depend on a run.

    Those are the ones that it was woken in, routed to or has active, and any of its agent's that it
    took or moved.
    """
    routed = select(messages.c.task_id).join_from(messages, wakes).where(wakes.c.run_id == run.id)
    worked_on = tasks.c.id.in_([run.task_id, run.conversation_id]) | tasks.c.id.in_(routed)
    touched = _own(run, tasks.c.assignment_id) | _own(run, tasks.c.status_message_id)
    return tasks_where(tx, worked_on | touched, tasks.c.status.not_in(CLOSED))


def has_task(tx: Transaction, run: RunRecord, task_id: str | None) -> bool:
    return any(each.id == task_id for each in tasks_of(tx, run))


def moved_by(tx: Transaction, run: RunRecord) -> list[TaskRecord]:
    """List the tasks of a run's agent that have the status which that run gave them."""
    return tasks_where(tx, _own(run, tasks.c.status_message_id))


def passed_on_by(tx: Transaction, run: RunRecord) -> dict[str, MessageRecord]:
    """Map its agent's other open tasks to what a run last wrote for the session there.

    That is a new brief, or from a chat also a message. Workers leave notes that ask for nothing.
    """
    kinds = [MessageKind.BRIEF]
    if load_conversation(tx, run.conversation_id).kind is not ConversationKind.TASK:
        kinds.append(MessageKind.TEXT)
    theirs = (tasks.c.assignee_id == run.agent_id) & ~_own(run, tasks.c.assignment_id)
    elsewhere = tasks.c.id.not_in([run.conversation_id, run.task_id or ""])
    written = (
        select(messages)
        .join(tasks, tasks.c.id == messages.c.conversation_id)
        .where(messages.c.run_id == run.id, messages.c.kind.in_(kinds), theirs, elsewhere)
        .where(tasks.c.status.not_in(CLOSED))
    )
    found = tx.all(MessageRecord, written.order_by(messages.c.seq)) if not run.job else []
    return {each.conversation_id: each for each in found}


def _own(run: RunRecord, message_id: ColumnElement[str]) -> ColumnElement[bool]:
    """The condition on `tasks` that they are the agent's, and that the run wrote this entry."""
    written = select(messages.c.id).where(messages.c.run_id == run.id).correlate(None)
    return (tasks.c.assignee_id == run.agent_id) & message_id.in_(written)
