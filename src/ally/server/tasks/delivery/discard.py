"""Giving up a task's unmerged work. Its commits are kept, so reopening the task takes that back."""

from ally.protocol.entries import Action, Status
from ally.protocol.workdirs import AtHead, Branch
from ally.server.core.errors import Conflict
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.tasks.access import is_below, load_task, tasks_where
from ally.server.tasks.branches.queries import (
    branches_where,
    copies_of,
    deliverers_of,
    is_being_merged,
    load_branch,
    owner_of,
    show_branch,
)
from ally.server.tasks.branches.record import add_chore, change_branch, stop_following
from ally.server.tasks.branches.seen import check_seen
from ally.server.tasks.branches.tables import BranchRecord, Chore, branches
from ally.server.tasks.delivery.access import (
    BUSY,
    access_as_deliverer,
    check_not_changing,
    check_not_superseded,
)
from ally.server.tasks.record import add_entry, entry_for
from ally.server.tasks.status import set_status


def discard_branch(tx: Transaction, actor: Actor, branch_id: str, new: AtHead) -> Branch:
    """Discard a branch, and its subtasks' where the actor may. An open task is cancelled."""
    branch = access_as_deliverer(tx, actor, branch_id)
    _check_may_discard(tx, branch, new.head)
    task = load_task(tx, branch.task_id)
    add_entry(tx, actor, entry_for(task, Action.DISCARDED))
    if not task.closed:
        set_status(tx, actor, task, Status.CANCELLED, "")
    below = [each.id for each in tasks_where(tx, is_below(task)) if each.closed]
    for each in branches_where(tx, branches.c.task_id.in_(below)):
        if each.is_undelivered and actor.member_id in deliverers_of(tx, each):
            _give_up(tx, each)
    return show_branch(tx, _give_up(tx, load_branch(tx, branch.id)))


def _check_may_discard(tx: Transaction, branch: BranchRecord, seen: str | None) -> None:
    check_not_superseded(tx, branch)
    check_not_changing(tx, branch)
    if is_being_merged(tx, branch):
        raise Conflict("branch_busy", BUSY)
    if not (branch.is_undelivered or branch.left_out):
        raise Conflict("nothing_to_deliver", "This branch has no unmerged work.")
    check_seen(seen, branch.head)


def _give_up(tx: Transaction, branch: BranchRecord) -> BranchRecord:
    """Discard a branch in each of its owner's clones. Other owners decide for themselves."""
    for copy in copies_of(tx, branch):
        if owner_of(tx, copy) == owner_of(tx, branch) and copy.head == branch.head:
            change_branch(tx, copy, discarded=copy.head)
        elif copy.superseded_by == branch.id:
            stop_following(tx, copy)
    add_chore(tx, branch, Chore.CLEAN)
    return change_branch(tx, branch, discarded=branch.head, refusal=None)
