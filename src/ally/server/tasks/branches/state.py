"""How far a task's changes have come, and keeping what is unmerged in its owner's inbox."""

from sqlalchemy import select

from ally.protocol.entries import Status
from ally.protocol.inbox import InboxKind
from ally.protocol.workdirs import CheckState, DeliveryState
from ally.server.chat.conversations.access import load_conversation
from ally.server.chat.inbox.entries import mark_entries_done, notify
from ally.server.chat.inbox.tables import inbox_entries
from ally.server.core.transaction import Transaction
from ally.server.tasks.access import load_task, tasks_where
from ally.server.tasks.branches.queries import (
    check_of,
    current_branches,
    deliverers_of,
    is_being_merged,
)
from ally.server.tasks.branches.tables import BranchRecord
from ally.server.tasks.record import change_task_row
from ally.server.tasks.tables import TaskRecord, tasks

_FINAL = (DeliveryState.MERGED, DeliveryState.DISCARDED)


def update_delivery(tx: Transaction, task: TaskRecord) -> None:
    """Give a task the state of its least advanced branch. What it took from subtasks goes along."""
    states = {_state_of(tx, task, each) for each in current_branches(tx, task.id)}
    delivery = next((each for each in DeliveryState if each in states), None)
    if delivery is not task.delivery:
        task = change_task_row(tx, task, delivery=delivery)
        inside = tasks.c.delivery.in_((DeliveryState.IN_PARENT, DeliveryState.DISCARDED))
        for subtask in tasks_where(tx, tasks.c.parent_id == task.id, inside):
            update_delivery(tx, subtask)
    remind_owners(tx, task)


def remind_owners(tx: Transaction, task: TaskRecord) -> None:
    """Keep an inbox entry for exactly those owners and maintainers who alone can deliver it."""
    left = [each for each in current_branches(tx, task.id) if _is_left_to_owner(tx, task, each)]
    owners = {person_id for each in left for person_id in deliverers_of(tx, each)}
    if owners:
        owners -= _people_with(tx, task, InboxKind.REVIEW_REQUEST)
    ours = (inbox_entries.c.conversation_id == task.id, inbox_entries.c.kind == InboxKind.UNMERGED)
    mark_entries_done(tx, *ours, inbox_entries.c.person_id.not_in(owners))
    if owners:
        owners -= _people_with(tx, task, InboxKind.UNMERGED)
        discussion, by = load_conversation(tx, task.id), task.assignee_id or task.creator_id
        message_id = task.status_message_id or discussion.brief_id
        notify(tx, owners, InboxKind.UNMERGED, discussion, by, message_id=message_id)


def remind_owners_of_agent(tx: Transaction, agent_id: str) -> None:
    undelivered = (tasks.c.delivery.is_not(None), tasks.c.delivery.not_in(_FINAL))
    for task in tasks_where(tx, tasks.c.assignee_id == agent_id, *undelivered):
        remind_owners(tx, task)


def _people_with(tx: Transaction, task: TaskRecord, kind: InboxKind) -> set[str]:
    waiting = select(inbox_entries.c.person_id).where(~inbox_entries.c.done)
    return set(tx.scalars(waiting.filter_by(conversation_id=task.id, kind=kind)))


def _is_left_to_owner(tx: Transaction, task: TaskRecord, branch: BranchRecord) -> bool:
    """Whether a branch is going nowhere: its task is closed, or its owner has had a go at it.

    That merge was refused, or more work has come since.
    """
    tried = branch.refusal is not None or (branch.merged is not None and not branch.parent_id)
    at_rest = task.closed or (tried and task.status is not Status.IN_PROGRESS)
    undelivered = branch.is_undelivered and branch.pushed != branch.head
    return at_rest and undelivered and not is_being_merged(tx, branch)


def _state_of(tx: Transaction, task: TaskRecord, branch: BranchRecord) -> DeliveryState | None:
    if branch.discarded and branch.discarded == branch.head:
        return DeliveryState.DISCARDED
    if branch.is_undelivered:
        return _state_of_unmerged(tx, branch)
    if branch.merged is None:
        return None
    if branch.parent_id and task.parent_id:
        parents = load_task(tx, task.parent_id).delivery
        return parents if parents in _FINAL else DeliveryState.IN_PARENT
    return DeliveryState.MERGED


def _state_of_unmerged(tx: Transaction, branch: BranchRecord) -> DeliveryState:
    check = check_of(tx, branch)
    checked = check.state if check and check.head == branch.head else None
    applies = {
        DeliveryState.MERGING: is_being_merged(tx, branch),
        DeliveryState.CONFLICTS: bool(branch.conflicts),
        DeliveryState.CHECKING: checked is CheckState.RUNNING,
        DeliveryState.CHECK_FAILED: checked is CheckState.FAILED,
        DeliveryState.UNMERGED: True,
    }
    return next(state for state, holds in applies.items() if holds)
