"""What follows when a pull request is merged on its forge, or closed there."""

from ally.protocol.base import Problem
from ally.protocol.entries import Action, Status
from ally.protocol.forge_items import FoundPull
from ally.protocol.messages import OutsideSource
from ally.protocol.runs import RunState
from ally.server.core.transaction import Transaction
from ally.server.runs import end
from ally.server.runs.end import end_run
from ally.server.runs.queries import runs_where
from ally.server.runs.tables import runs
from ally.server.tasks.access import load_task
from ally.server.tasks.branches.queries import load_branch, owner_of
from ally.server.tasks.branches.record import change_branch
from ally.server.tasks.delivery.merged import note_merged
from ally.server.tasks.delivery.pull_record import change_pull, hold_up
from ally.server.tasks.pulls.tables import PullRecord
from ally.server.tasks.record import add_own_entry, entry_for

_REMEDY = "Push the task to open another, or discard it."
_CLOSED = Problem(
    code="pull_closed", message=f"Its pull request was closed without a merge. {_REMEDY}"
)
_DELETED = Problem(
    code="branch_deleted",
    message=f"Its branch was deleted on the forge, and its pull request closed. {_REMEDY}",
)
_LEFT_OVER = Problem(
    code="pull_merged_early",
    message=f"Its pull request was merged without the task's newest work. {_REMEDY}",
)


def note_pull_merged(tx: Transaction, pull: PullRecord, found: FoundPull) -> None:
    """Take the forge's word for it, since git cannot tell after a squash or a rebase."""
    _drop_wakes(tx, pull)
    change_pull(tx, pull, problem=None)
    branch, task = load_branch(tx, pull.id), load_task(tx, pull.task_id)
    add_own_entry(tx, entry_for(task, Action.PULL_MERGED, urls=[found.url]), found.merged_by)
    if branch.is_settled or task.status is Status.CANCELLED:
        return
    merged = branch.pushed if branch.pushed == found.head else found.merged_part
    branch = change_branch(tx, branch, merged=merged, pushed=merged, conflicts=())
    branch = change_branch(tx, branch, base_name=branch.base_name or found.base)
    note_merged(tx, branch, owner_of(tx, branch), found.url)
    if branch.has_unmerged_work:
        hold_up(tx, pull, _LEFT_OVER)


def note_pull_closed(tx: Transaction, pull: PullRecord, found: FoundPull) -> None:
    _drop_wakes(tx, pull)
    given_up = load_task(tx, pull.task_id).status is Status.CANCELLED
    if given_up or load_branch(tx, pull.id).is_settled:
        change_pull(tx, pull, problem=None)
    else:
        hold_up(tx, pull, _CLOSED if found.branch else _DELETED)


def _drop_wakes(tx: Transaction, pull: PullRecord) -> None:
    """Drop the runs that the forge has asked for, and that have not begun."""
    waiting = (runs.c.state == RunState.QUEUED, runs.c.started_at.is_(None))
    for run in runs_where(tx, runs.c.task_id == pull.task_id, *waiting):
        if run.lineage.comes_from(OutsideSource.FORGE):
            end_run(tx, run.id, end.DROPPED)
