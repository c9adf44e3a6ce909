"""Waking a task's agent for something that has happened on its forge."""

from ally.protocol.entries import Entry, Status
from ally.server.chat.messages.tables import MessageRecord
from ally.server.core.transaction import Transaction
from ally.server.runs.posting.post import Relayed
from ally.server.tasks.access import has_agent, load_task
from ally.server.tasks.delivery.send_back import THE_FORGE, take_status
from ally.server.tasks.follow_ups import follow_up
from ally.server.tasks.tables import TaskRecord


def can_be_woken(tx: Transaction, task: TaskRecord) -> bool:
    return task.status is not Status.CANCELLED and has_agent(tx, task)


def wake_for(tx: Transaction, entry: Entry, relayed: Relayed | None = None) -> MessageRecord | None:
    """Wake a task's agent. The task stays in review meanwhile, so nobody is asked for one anew."""
    task = load_task(tx, entry.task_id)
    if task.status is Status.DONE:
        entry = entry.model_copy(update={"status": Status.IN_REVIEW})
        task = take_status(tx, task, Status.IN_REVIEW)
    return follow_up(tx, task, entry, relayed=relayed or Relayed(THE_FORGE))
