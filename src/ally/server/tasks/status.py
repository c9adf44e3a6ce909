"""Moving a task to another status, and all that follows from it."""

from collections.abc import Iterable
from typing import TypedDict, Unpack

from sqlalchemy import select

from ally.protocol.entries import Action, Status
from ally.protocol.inbox import InboxKind
from ally.protocol.messages import MessageKind
from ally.protocol.workdirs import UNDELIVERED
from ally.server.chat.inbox.entries import mark_entries_done
from ally.server.chat.inbox.tables import inbox_entries
from ally.server.chat.messages.tables import MessageRecord, messages
from ally.server.core.errors import Conflict, Forbidden, Invalid
from ally.server.core.facts import TaskClosed
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.queries import access_member, is_person
from ally.server.runs.routing.decisions import close_decisions
from ally.server.runs.routing.tables import decisions, targets
from ally.server.tasks.access import is_below, load_task, tasks_where
from ally.server.tasks.assign import stop_work_on
from ally.server.tasks.branches.record import call_off_merges, close_branches, reopen_branches
from ally.server.tasks.branches.state import remind_owners
from ally.server.tasks.branches.tables import submissions
from ally.server.tasks.dependencies import (
    release_if_ready,
    waiting_for,
    waits_for_others,
)
from ally.server.tasks.planner import tell_planner, tell_planner_of_status, who_knows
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
    revives = task.stalled and status in (Status.TODO, Status.IN_PROGRESS)
    if status is task.status and not (new_reason or revives):
        return task
    if status is Status.BLOCKED and not text.strip():
        raise Invalid("reason_needed", "Say in `blocked_reason` what it is waiting for.")
    if status is Status.DONE:
        check_may_finish(tx, actor, task)
        if needs_a_merge(actor, task):
            return ask_for_review(tx, actor, task, actor.principal_id, text)
    doomed = open_below(tx, task) if status is Status.CANCELLED else []
    moved = [
        _store(tx, actor, each, status, text if each is task else "") for each in (task, *doomed)
    ]
    informed: set[str | None] = set()
    for each, message in moved:
        informed = after_status_change(tx, actor, each, message, informed)
    return moved[0][0]


def check_may_finish(tx: Transaction, actor: Actor, task: TaskRecord) -> None:
    """Refuse an agent that would approve its own work, or leave subtasks open under a done task."""
    if task.reviewer_id:
        check_not_own_work(actor, task)
    if actor.run_scope:
        check_no_open_subtasks(tx, task)


def check_no_open_subtasks(tx: Transaction, task: TaskRecord) -> None:
    if below := open_below(tx, task):
        numbers = ", ".join(str(each.number) for each in below)
        raise Conflict(
            "open_subtasks", f"It has open subtasks: {numbers}. Wait for them, or cancel them."
        )


def check_not_own_work(actor: Actor, task: TaskRecord) -> None:
    if actor.run_scope and actor.member_id in (task.assignee_id, task.reviewed_id):
        raise Forbidden(
            "own_work", "You cannot approve your own work. Use request_review, and end your turn."
        )


def needs_a_merge(actor: Actor, task: TaskRecord) -> bool:
    """Whether an agent's word cannot make a task done, since a person has yet to merge its work."""
    return actor.run_scope is not None and task.parent_id is None and task.delivery in UNDELIVERED


def open_below(tx: Transaction, task: TaskRecord) -> list[TaskRecord]:
    return tasks_where(tx, is_below(task), tasks.c.status.not_in(CLOSED))


def ask_for_review(
    tx: Transaction, actor: Actor, task: TaskRecord, reviewer_id: str, text: str
) -> TaskRecord:
    entry = entry_for(task, Action.REVIEW_REQUESTED, member_id=reviewer_id, status=Status.IN_REVIEW)
    to, worker_id = (reviewer_id, InboxKind.REVIEW_REQUEST), task.assignee_id or actor.member_id
    message = add_entry(tx, actor, entry, text, MessageKind.REVIEW, to=to)
    task = enter_status(
        tx, task, Status.IN_REVIEW, message, reviewer_id=reviewer_id, reviewed_id=worker_id
    )
    after_status_change(tx, actor, task, message)
    return task


def enter_status(
    tx: Transaction,
    task: TaskRecord,
    status: Status,
    message: MessageRecord | None,
    reason: str = "",
    **reviewers: Unpack[Reviewers],
) -> TaskRecord:
    """Store a task's new status. `message` is the entry that says so, if there is one yet."""
    _settle(tx, task, status, message)
    tx.execute(submissions.delete().filter_by(id=task.id))
    if task.closed and status not in CLOSED:
        reopen_branches(tx, task.id)
    reason = reason or (message.text if message else "")
    task = revise_task(
        tx,
        load_task(tx, task.id),
        status=status,
        status_message_id=message.id if message else None,
        blocked_reason=reason if status is Status.BLOCKED else "",
        stalled=False,
        **reviewers,
    )
    if task.closed:
        close_branches(tx, task.id, accepted=status is Status.DONE)
    if task.delivery and status in (Status.IN_PROGRESS, Status.CANCELLED):
        call_off_merges(tx, task.id)
    if task.delivery:
        remind_owners(tx, task)
    return load_task(tx, task.id)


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
        asked_id = task.reviewer_id if requested else None
        known.add(told := tell_planner_of_status(tx, actor, task, asked_id, known))
    if (kind := _NEEDS.get(task.status)) and not requested:
        also, knows = _reviewing_person(tx, task), told is not None
        tell_watchers(tx, task, kind, message, but=known, also=also, planner_knows=knows)
    if task.closed:
        tx.record(TaskClosed(task.id))
        clear_targets(tx, targets.c.task_id == task.id)
    if task.status is Status.CANCELLED:
        stop_work_on(tx, actor, task)
    for waiting in waiting_for(tx, task) if task.closed else []:
        if task.status is Status.DONE:
            release_if_ready(tx, waiting)
        elif told := tell_planner(
            tx,
            waiting,
            Action.DEPENDENCY_CANCELLED,
            (who_knows(tx, actor, waiting),),
            known,
            because_of=task,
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


def _settle(
    tx: Transaction, task: TaskRecord, status: Status, message: MessageRecord | None
) -> None:
    """Close the inbox entries and decision requests that a task's new status makes needless."""
    kind = inbox_entries.c.kind
    lapsed = (
        kind != InboxKind.MENTION
        if status in CLOSED
        else kind.in_([InboxKind.STALLED, _NEEDS.get(task.status)])
    )
    # Approvals have no message, and so are left to their runs.
    earlier = inbox_entries.c.message_id != (message.id if message else "")
    mark_entries_done(tx, inbox_entries.c.conversation_id == task.id, earlier, lapsed)
    if status is not Status.BLOCKED:
        mark_entries_done(tx, inbox_entries.c.message_id.in_(_announced_blockers(tx, task)))
    if status in CLOSED or (task.status is Status.BLOCKED and status is not Status.BLOCKED):
        close_decisions(tx, decisions.c.task_id == task.id)


def _announced_blockers(tx: Transaction, task: TaskRecord) -> list[str]:
    """A task's announcements that are in an inbox as blockers. They lie in its source."""
    waiting = select(inbox_entries.c.message_id).filter_by(
        conversation_id=task.source_id, kind=InboxKind.BLOCKER, done=False
    )
    found = tx.all(MessageRecord, select(messages).where(messages.c.id.in_(waiting)))
    return [each.id for each in found if each.entry and each.entry.task_id == task.id]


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
