"""Giving a verdict on a task that is in review."""

from ally.protocol.entries import Action, Status
from ally.protocol.inbox import InboxKind
from ally.protocol.messages import MessageKind
from ally.protocol.reviews import Review, ReviewVerdict
from ally.protocol.tasks import NewReview
from ally.server.core.errors import Conflict, Invalid
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.queries import access_member, is_person
from ally.server.tasks.access import access_to_write, name_task, tasks_where
from ally.server.tasks.record import add_entry, entry_for
from ally.server.tasks.status import (
    Reviewers,
    after_status_change,
    check_may_finish,
    check_not_own_work,
    enter_status,
    needs_a_merge,
)
from ally.server.tasks.tables import TaskRecord, tasks


def review_task(
    tx: Transaction, actor: Actor, task_id: str, new: NewReview, found: Review | None = None
) -> TaskRecord:
    """Approve a task, which makes it done, or send it back to its assignee for changes.

    What an agent approves goes on to the person that it works for, if it is still to be merged.
    """
    task = access_to_write(tx, actor, task_id)
    comments = found and actor.run_scope is None and new.verdict is ReviewVerdict.REQUEST_CHANGES
    if task.status is not Status.IN_REVIEW and not comments:
        raise Conflict(
            "not_in_review", f"{name_task(tx, actor, task)} is {task.status}, not in review."
        )
    check_not_own_work(actor, task)
    to: tuple[str | None, InboxKind]
    reviewers: Reviewers = {}
    if new.verdict is ReviewVerdict.REQUEST_CHANGES:
        if not new.text.strip():
            raise Invalid("findings_needed", "Say in `text` what should change.")
        action, status = Action.CHANGES_REQUESTED, Status.IN_PROGRESS
        to = (task.assignee_id, InboxKind.CHANGES_REQUESTED)
    elif needs_a_merge(actor, task):
        action, status = Action.APPROVED, Status.IN_REVIEW
        to = (actor.principal_id, InboxKind.REVIEW_REQUEST)
        reviewers = {"reviewer_id": actor.principal_id}
    else:
        check_may_finish(tx, actor, task)
        action, status = Action.APPROVED, Status.DONE
        to = (planner_to_wake(tx, task), InboxKind.SUBTASK)
    entry = entry_for(task, action, status=status)
    message = add_entry(tx, actor, entry, new.text, MessageKind.REVIEW, to=to, review=found)
    task = enter_status(tx, task, status, message, **reviewers)
    after_status_change(tx, actor, task, message)
    return task


def planner_to_wake(tx: Transaction, task: TaskRecord) -> str | None:
    """Return the agent of a root task with subtasks, which is woken to announce its approval."""
    planned = task.parent_id is None and tasks_where(tx, tasks.c.parent_id == task.id)
    by_agent = task.assignee_id and not is_person(access_member(tx, task.assignee_id))
    return task.assignee_id if planned and by_agent else None
