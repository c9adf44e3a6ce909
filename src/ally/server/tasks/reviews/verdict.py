"""Giving a verdict on a task that is in review."""

from ally.protocol.entries import Action, Status
from ally.protocol.inbox import InboxKind
from ally.protocol.messages import MessageKind
from ally.protocol.reviews import Review, ReviewVerdict
from ally.protocol.tasks import NewReview
from ally.server.core.errors import Conflict, Invalid
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.tasks.access import access_to_write, name_task
from ally.server.tasks.announce import announce_approval
from ally.server.tasks.record import add_entry, entry_for
from ally.server.tasks.status import (
    Reviewers,
    after_status_change,
    check_may_finish,
    check_not_own_work,
    enter_status,
    needs_a_merge,
)
from ally.server.tasks.tables import TaskRecord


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
    to: tuple[str | None, InboxKind] | None = None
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
    entry = entry_for(task, action, status=status)
    message = add_entry(tx, actor, entry, new.text, MessageKind.REVIEW, to=to, review=found)
    task = enter_status(tx, task, status, message, **reviewers)
    after_status_change(tx, actor, task, message)
    announce_approval(tx, actor, task, message)
    return task
