"""Lapsing the approvals that were asked on a branch, when something else moves it."""

from sqlalchemy import select

from ally.protocol.runs import Lapse
from ally.server.core.transaction import Transaction
from ally.server.runs.approvals import approvals_where, lapse_approval
from ally.server.runs.attempts import open_attempts
from ally.server.runs.overdue import STANDING
from ally.server.runs.queries import load_run
from ally.server.runs.tables import approvals, runs
from ally.server.tasks.branches.queries import find_branch
from ally.server.tasks.branches.tables import BranchRecord, submissions


def lapse_with_branch(tx: Transaction, branch: BranchRecord, *, is_new: bool) -> None:
    """Lapse what was asked on a branch with a new head, unless it is the work of the same run."""
    for approval in approvals_where(tx, STANDING):
        run = load_run(tx, approval.run_id)
        if not run.workdir or (own := find_branch(tx, run.workdir)) is None or own.id != branch.id:
            continue
        if at_work := open_attempts(tx, runs.c.workdir == run.workdir):
            is_its_work = at_work[0].run_id == run.id
        else:  # Its commit gets its message after it has ended.
            is_its_work = tx.exists(select(submissions.c.id).filter_by(run_id=run.id))
        if not (is_new or is_its_work):
            lapse_approval(tx, approval, Lapse.BRANCH)
        elif approval.branch:
            tx.change(approvals, approval, branch=branch.head)
