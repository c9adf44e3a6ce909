"""Moving a task to another status, and all that follows from it."""

from collections.abc import Iterable
from typing import TypedDict, Unpack

from ally.protocol.entries import Action, Status
from ally.protocol.inbox import InboxKind
from ally.protocol.messages import MessageKind
from ally.server.chat.inbox.entries import mark_entries_done
from ally.server.chat.inbox.tables import inbox_entries
from ally.server.chat.messages.tables import MessageRecord
from ally.server.core.errors import Forbidden, Invalid
from ally.server.core.facts import TaskClosed
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.queries import access_member, is_person
from ally.server.runs.routing.decisions import close_decisions
from ally.server.runs.routing.tables import decisions, targets
from ally.server.tasks.access import is_below, tasks_where
from ally.server.tasks.assign import stop_work_on
from ally.server.tasks.branches.record import close_branches
from ally.server.tasks.dependencies import release_if_ready, waiting_for, waits_for_others
from ally.server.tasks.follow_ups import tell_planner
from ally.server.tasks.record import add_entry, entry_for, revise_task
from ally.server.tasks.tables import CLOSED, TaskRecord, tasks
from ally.server.tasks.targets import clear_targets
from ally.server.tasks.watching import tell_watchers

_FOR_THE_PLANNER = (Status.IN_REVIEW, Status.BLOCKED, *CLOSED)
# What a status needs of people. Their inbox entries are settled when the task leaves it.
_NEEDS = {Status.IN_REVIEW: InboxKind.REVIEW_REQUEST, Status.BLOCKED: InboxKind.BLOCKER}


class Reviewers(TypedDict, total=False):
    """Who is asked for a review, and whose work it is."""

    reviewer_id: str
    reviewed_id: str


def set_status(
    tx: Transaction, actor: Actor, task: TaskRecord, status: Status, text: str
) -> TaskRecord:
    """Move a task to a status.

    `text` is why it is blocked, or a note. Cancelling a task cancels the open ones below it.
    """
    new_reason = status is Status.BLOCKED and text not in ("", task.blocked_reason)
    if status is task.status and not new_reason:
        return task
    if status is Status.BLOCKED and not text.strip():
        raise Invalid("reason_needed", "Say in `blocked_reason` what it is waiting for.")
    if status is Status.DONE and task.reviewer_id:
        check_not_own_work(actor, task)
    below = (is_below(task), tasks.c.status.not_in(CLOSED))
    doomed = tasks_where(tx, *below) if status is Status.CANCELLED else []
    moved = [
        _store(tx, actor, each, status, text if each is task else "") for each in (task, *doomed)
    ]
    informed: set[str | None] = set()
    for each, message in moved:
        informed = after_status_change(tx, actor, each, message, informed)
    return moved[0][0]


def check_not_own_work(actor: Actor, task: TaskRecord) -> None:
    if actor.run_scope and actor.member_id in (task.assignee_id, task.reviewed_id):
        raise Forbidden(
            "own_work", "You cannot approve your own work. Use request_review, and end your turn."
        )


def enter_status(
    tx: Transaction,
    task: TaskRecord,
    status: Status,
    message: MessageRecord,
    **reviewers: Unpack[Reviewers],
) -> TaskRecord:
    """Store a task's new status. `message` is the entry that says so."""
    _settle(tx, task, status, message)
    return revise_task(
        tx,
        task,
        status=status,
        status_message_id=message.id,
        blocked_reason=message.text if status is Status.BLOCKED else "",
        stalled=False,
        **reviewers,
    )


def after_status_change(
    tx: Transaction,
    actor: Actor,
    task: TaskRecord,
    message: MessageRecord,
    informed: Iterable[str | None] = (),
) -> set[str | None]:
    """Tell those whom a task's new status concerns. Returns all who are `informed` of this act."""
    known, told = {actor.member_id, *informed}, None
    # A request for a review has told its reviewer. A plain move into review has told nobody.
    requested = task.status is Status.IN_REVIEW and message.kind is MessageKind.REVIEW
    if task.status in _FOR_THE_PLANNER:
        unless = (actor.member_id, task.reviewer_id if requested else None)
        known.add(told := tell_planner(tx, task, Action.SUBTASK_CHANGED, unless, known))
    if (kind := _NEEDS.get(task.status)) and not requested:
        also, knows = _reviewing_person(tx, task), told is not None
        tell_watchers(tx, task, kind, message, but=known, also=also, planner_knows=knows)
    if task.closed:
        tx.record(TaskClosed(task.id))
        clear_targets(tx, targets.c.task_id == task.id)
        close_branches(tx, task.id, accepted=task.status is Status.DONE)
    if task.status is Status.CANCELLED:
        stop_work_on(tx, actor, task)
    for waiting in waiting_for(tx, task) if task.closed else []:
        if task.status is Status.DONE:
            release_if_ready(tx, waiting)
        elif told := tell_planner(
            tx, waiting, Action.DEPENDENCY_CANCELLED, (actor.member_id,), known
        ):
            known.add(told)
        else:
            known.update(tell_watchers(tx, waiting, InboxKind.BLOCKER, message, but=known))
    return known


def _reviewing_person(tx: Transaction, task: TaskRecord) -> str | None:
    """Return the person who was last asked to review a task that is back in review."""
    if task.status is Status.IN_REVIEW and task.reviewer_id:
        return task.reviewer_id if is_person(access_member(tx, task.reviewer_id)) else None
    return None


def _settle(tx: Transaction, task: TaskRecord, status: Status, message: MessageRecord) -> None:
    """Close the inbox entries and decision requests that a task's new status makes needless."""
    kind = inbox_entries.c.kind
    lapsed = (
        kind != InboxKind.MENTION
        if status in CLOSED
        else kind.in_([InboxKind.STALLED, _NEEDS.get(task.status)])
    )
    # Approvals have no message, and so are left to their runs.
    earlier = inbox_entries.c.message_id != message.id
    mark_entries_done(tx, inbox_entries.c.conversation_id == task.id, earlier, lapsed)
    if status in CLOSED or (task.status is Status.BLOCKED and status is not Status.BLOCKED):
        close_decisions(tx, decisions.c.task_id == task.id)


def _store(
    tx: Transaction, actor: Actor, task: TaskRecord, status: Status, text: str
) -> tuple[TaskRecord, MessageRecord]:
    """Post and store a task's new status.

    Whoever sets a task going again tells its assignee, who would otherwise go on waiting.
    """
    halted = task.stalled or task.status in _FOR_THE_PLANNER
    revived = halted and status in (Status.TODO, Status.IN_PROGRESS)
    to = (
        (task.assignee_id, InboxKind.ASSIGNMENT)
        if revived and not waits_for_others(tx, task)
        else None
    )
    message = add_entry(
        tx, actor, entry_for(task, Action.STATUS_CHANGED, status=status), text, to=to
    )
    return enter_status(tx, task, status, message), message
