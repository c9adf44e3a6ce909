"""Closing a task whose work was merged while a run kept it open."""

from sqlalchemy import select

from ally.protocol.entries import Action, Status
from ally.protocol.messages import MessageKind
from ally.protocol.workdirs import DeliveryState
from ally.server.agents.queries import access_agent
from ally.server.chat.messages.access import load_message
from ally.server.chat.messages.tables import MessageRecord, messages
from ally.server.core.transaction import Transaction
from ally.server.runs.attempts import actor_for_run
from ally.server.runs.permissions import can_still_reply
from ally.server.runs.tables import RunRecord
from ally.server.tasks.access import has_live_run
from ally.server.tasks.record import add_entry, entry_for
from ally.server.tasks.status import after_status_change, enter_status, open_below
from ally.server.tasks.tables import TaskRecord


def close_if_merged(tx: Transaction, run: RunRecord, task: TaskRecord, note: str = "") -> bool:
    """Make a finished root task done if a person has merged all of it, which is their approval."""
    if task.parent_id or task.closed or task.delivery is not DeliveryState.MERGED:
        return False
    if open_below(tx, task) or has_live_run(tx, task) or not can_still_reply(tx, run):
        return False
    if not _was_merged_in_this_status(tx, task):
        return False
    actor = actor_for_run(tx, access_agent(tx, run.agent_id), run)
    message = add_entry(tx, actor, entry_for(task, Action.STATUS_CHANGED, status=Status.DONE), note)
    after_status_change(tx, actor, enter_status(tx, task, Status.DONE, message), message)
    return True


def _was_merged_in_this_status(tx: Transaction, task: TaskRecord) -> bool:
    since = load_message(tx, task.status_message_id).seq if task.status_message_id else 0
    activity = select(messages).filter_by(conversation_id=task.id, kind=MessageKind.ACTIVITY)
    later = tx.all(MessageRecord, activity.where(messages.c.seq > since))
    return any(each.entry and each.entry.action is Action.MERGED for each in later)
