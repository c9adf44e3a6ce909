"""Chores: git work that waits for its machine. This sends each when its turn comes."""

from sqlalchemy import or_, select

from ally.protocol.base import Problem
from ally.protocol.entries import Status
from ally.protocol.errands.branches import (
    BranchRequest,
    CheckBranch,
    CleanBranch,
    InspectBranch,
    LandBranch,
    MergeIntoBranch,
    PrepareBranch,
    PushBranch,
)
from ally.protocol.link.frames import Errand
from ally.server.agents.machines.capabilities import signed_errand
from ally.server.agents.machines.tables import MachineRecord
from ally.server.core.transaction import Transaction
from ally.server.runs.queries import runs_where
from ally.server.runs.tables import LIVE, runs
from ally.server.tasks.access import load_task
from ally.server.tasks.branches.plans import as_source, plan_of
from ally.server.tasks.branches.queries import (
    chores_where,
    has_chore,
    is_in_use,
    load_branch,
    maintainers_of_branch,
    worktree_of,
)
from ally.server.tasks.branches.readiness import has_its_sources, is_idle, is_ready_for
from ally.server.tasks.branches.record import change_branch, drop_chore
from ally.server.tasks.branches.seen import MOVED
from ally.server.tasks.branches.tables import (
    BranchRecord,
    Chore,
    ChoreRecord,
    branches,
    chores,
    submissions,
)
from ally.server.tasks.delivery.merged import refuse_merge
from ally.server.tasks.delivery.push import may_push_unasked, push_request
from ally.server.tasks.pulls.steps import pushing, take


def take_chores(tx: Transaction, machine: MachineRecord) -> list[Errand]:
    errands = []
    unsent = tx.matching(ChoreRecord, chores, machine_id=machine.id, sent=False)
    for chore in sorted(unsent, key=lambda each: each.id):
        branch = load_branch(tx, chore.branch_id)
        if _is_its_turn(tx, chore, branch) and (request := _request(tx, chore, branch)):
            head = request.source.head if isinstance(request, MergeIntoBranch) else branch.head
            tx.change(chores, chore, sent=True, source_head=head)
            errands.append(signed_errand(tx, machine.id, chore.id, request))
    return errands


def recall_chores(tx: Transaction, machine: MachineRecord) -> None:
    """Mark a machine's chores as unsent, so that they go again on its new socket."""
    tx.execute(chores.update().filter_by(machine_id=machine.id), sent=False)


def _is_its_turn(tx: Transaction, chore: ChoreRecord, branch: BranchRecord) -> bool:
    """Whether a chore may go now.

    A branch has one at a time, beside one check, which has a checkout of its own. Merges into one
    base go in the order in which they were asked for.
    """
    under_way = chores_where(tx, chores.c.branch_id == branch.id, chores.c.sent)
    if chore.kind is Chore.CHECK:
        checking = any(each.kind is Chore.CHECK for each in under_way)
        return not (checking or has_chore(tx, branch, Chore.PREPARE))
    if is_in_use(tx, branch) or any(each.kind is not Chore.CHECK for each in under_way):
        return False
    if chore.kind is not Chore.LAND:
        return True
    beside = chores.c.branch_id.in_(select(branches.c.id).filter_by(project_id=branch.project_id))
    ahead = chores.c.sent | (chores.c.id < chore.id)
    return not chores_where(tx, chores.c.kind == Chore.LAND, beside, ahead)


def _request(tx: Transaction, chore: ChoreRecord, branch: BranchRecord) -> BranchRequest | None:
    """Build the request for a chore. None while it has to wait, or if it is no longer needed."""
    if chore.kind is Chore.CLEAN:
        return _clean(tx, chore, branch)
    if branch.head is None and not has_its_sources(tx, branch):
        return None
    if chore.source_id:
        return _merge(tx, chore, branch, load_branch(tx, chore.source_id))
    if chore.kind is Chore.LAND:
        return _land(tx, chore, branch)
    if chore.kind is Chore.PUSH:
        return _push(tx, chore, branch)
    workdir, plan = worktree_of(tx, branch), plan_of(tx, branch)
    if chore.kind is Chore.INSPECT:
        return InspectBranch(workdir=workdir, branch=plan)
    if chore.kind is Chore.CHECK:
        head, approve = branch.head or "", chore.options.approve
        return CheckBranch(workdir=workdir, branch=plan, head=head, approve=approve)
    bundle = chore.kind is Chore.BUNDLE
    submitted = tx.scalar(select(submissions.c.commit_message).filter_by(branch_id=branch.id))
    message = chore.options.message or submitted or ""
    return PrepareBranch(workdir=workdir, branch=plan, bundle=bundle, message=message)


def _merge(
    tx: Transaction, chore: ChoreRecord, branch: BranchRecord, source: BranchRecord
) -> MergeIntoBranch | None:
    accepted = chore.kind is Chore.FOLLOW or load_task(tx, source.task_id).status is Status.DONE
    if not accepted or (is_idle(tx, source) and not source.has_unmerged_work):
        drop_chore(tx, chore)
        change_branch(tx, source)
    elif is_ready_for(tx, source, branch):
        workdir, plan = worktree_of(tx, branch), plan_of(tx, branch)
        return MergeIntoBranch(workdir=workdir, branch=plan, source=as_source(source, branch))
    return None


def _land(tx: Transaction, chore: ChoreRecord, branch: BranchRecord) -> LandBranch | None:
    asked = chore.options
    if branch.head is None or branch.head != asked.head:
        drop_chore(tx, chore)
        refuse_merge(tx, branch, Problem(code="branch_moved", message=MOVED))
        return None
    return LandBranch(
        workdir=worktree_of(tx, branch),
        branch=plan_of(tx, branch),
        head=branch.head,
        squash=asked.squash,
        skip_check=asked.skip_check,
        approve=asked.approve,
    )


def _push(tx: Transaction, chore: ChoreRecord, branch: BranchRecord) -> PushBranch | None:
    """Push only the commit that was checked, and only while that is still wanted."""
    if branch.head and branch.head == chore.options.head and may_push_unasked(tx, branch):
        take(tx, branch.task_id, pushing(branch.head))
        how = {"unasked": True, "for_maintainers": bool(maintainers_of_branch(tx, branch))}
        return push_request(tx, branch, branch.head).model_copy(update=how)
    drop_chore(tx, chore)
    return None


def _clean(tx: Transaction, chore: ChoreRecord, branch: BranchRecord) -> CleanBranch | None:
    involved = or_(chores.c.branch_id == branch.id, chores.c.source_id == branch.id)
    if chores_where(tx, involved, chores.c.id != chore.id):
        return None
    if branch.head is None or not load_task(tx, branch.task_id).closed:
        drop_chore(tx, chore)
    elif not runs_where(tx, runs.c.task_id == branch.task_id, runs.c.state.in_(LIVE)):
        newest = load_branch(tx, branch.superseded_by) if branch.superseded_by else branch
        merged = branch.head if newest.merged == newest.head else branch.merged
        workdir, plan = worktree_of(tx, branch), plan_of(tx, branch)
        return CleanBranch(workdir=workdir, branch=plan, merged=merged, discarded=branch.discarded)
    return None
