"""Chores: git work that waits for its machine.

This sends each when its turn comes, and acts on the answer.
"""

from pydantic import ValidationError
from sqlalchemy import or_

from ally.protocol.entries import Status
from ally.protocol.errands import (
    AnyRequest,
    CleanBranch,
    Cleaned,
    Merged,
    MergeIntoBranch,
    PrepareBranch,
    Snapshot,
)
from ally.protocol.link import Errand, ErrandAnswer, ErrandDone
from ally.server.agents.machines.capabilities import signed_errand
from ally.server.agents.machines.registration import alert_machine
from ally.server.agents.machines.tables import MachineRecord
from ally.server.core.transaction import Transaction
from ally.server.runs.queries import runs_where
from ally.server.runs.tables import LIVE, runs
from ally.server.tasks.access import load_task
from ally.server.tasks.branches.create import as_source, plan_of, source_needed
from ally.server.tasks.branches.merge_failures import block_on_merge, fail_waiting_for
from ally.server.tasks.branches.readiness import is_idle, is_in_use, is_ready_for
from ally.server.tasks.branches.record import (
    alert_waiting_machines,
    change_branch,
    chores_where,
    close_branches,
    load_branch,
    record_snapshot,
    worktree_of,
)
from ally.server.tasks.branches.tables import BranchRecord, Chore, ChoreRecord, chores

_NOT_UNDERSTOOD = "Its machine's answer was not understood. Update Ally there."


def take_chores(tx: Transaction, machine: MachineRecord) -> list[Errand]:
    errands = []
    for chore in chores_where(tx, chores.c.machine_id == machine.id, ~chores.c.sent):
        branch = load_branch(tx, chore.branch_id)
        if is_in_use(tx, branch) or chores_where(
            tx, chores.c.branch_id == branch.id, chores.c.sent
        ):
            continue
        if request := _request(tx, chore, branch):
            head = request.source.head if isinstance(request, MergeIntoBranch) else None
            tx.change(chores, chore, sent=True, source_head=head)
            errands.append(signed_errand(tx, machine.id, chore.id, request))
    return errands


def recall_chores(tx: Transaction, machine: MachineRecord) -> None:
    """Mark a machine's chores as unsent, so that they go again on its new socket."""
    tx.execute(chores.update().filter_by(machine_id=machine.id), sent=False)


def apply_chore_answer(tx: Transaction, machine: MachineRecord, answer: ErrandAnswer) -> None:
    own = (chores.c.id == answer.errand_id, chores.c.machine_id == machine.id, chores.c.sent)
    for chore in chores_where(tx, *own):
        _drop(tx, chore)
        try:
            if isinstance(answer, ErrandDone):
                _done(tx, chore, load_branch(tx, chore.branch_id), answer)
            else:
                _failed(tx, chore, answer.message)
        except ValidationError:
            _failed(tx, chore, _NOT_UNDERSTOOD)


def _request(tx: Transaction, chore: ChoreRecord, branch: BranchRecord) -> AnyRequest | None:
    """Build the request for a chore. None while it has to wait, or if it is no longer needed."""
    if chore.kind is Chore.CLEAN:
        return _clean(tx, chore, branch)
    origin = source_needed(tx, branch) if branch.head is None else None
    if origin and not is_ready_for(tx, origin, branch):
        return None
    if chore.source_id:
        return _merge(tx, chore, branch, load_branch(tx, chore.source_id))
    workdir, plan = worktree_of(tx, branch), plan_of(tx, branch)
    return PrepareBranch(workdir=workdir, branch=plan, bundle=chore.kind is Chore.BUNDLE)


def _merge(
    tx: Transaction, chore: ChoreRecord, branch: BranchRecord, source: BranchRecord
) -> MergeIntoBranch | None:
    accepted = load_task(tx, source.task_id).status is Status.DONE
    if not accepted or (is_idle(tx, source) and not source.has_unmerged_work):
        _drop(tx, chore)
        change_branch(tx, source)
    elif is_ready_for(tx, source, branch):
        workdir, plan = worktree_of(tx, branch), plan_of(tx, branch)
        return MergeIntoBranch(workdir=workdir, branch=plan, source=as_source(source, branch))
    return None


def _clean(tx: Transaction, chore: ChoreRecord, branch: BranchRecord) -> CleanBranch | None:
    involved = or_(chores.c.branch_id == branch.id, chores.c.source_id == branch.id)
    if chores_where(tx, involved, chores.c.id != chore.id):
        return None
    if branch.head is None or not load_task(tx, branch.task_id).closed:
        _drop(tx, chore)
    elif not runs_where(tx, runs.c.task_id == branch.task_id, runs.c.state.in_(LIVE)):
        workdir, plan = worktree_of(tx, branch), plan_of(tx, branch)
        return CleanBranch(workdir=workdir, branch=plan, merged=branch.merged)
    return None


def _done(tx: Transaction, chore: ChoreRecord, branch: BranchRecord, answer: ErrandDone) -> None:
    if chore.kind is Chore.CLEAN:
        change_branch(tx, branch, kept=Cleaned.model_validate(answer.reply).kept)
    elif chore.source_id:
        merged, source = Merged.model_validate(answer.reply), load_branch(tx, chore.source_id)
        record_work(tx, branch, merged.snapshot)
        if merged.conflicts:
            block_on_merge(tx, change_branch(tx, source, conflicts=tuple(merged.conflicts)))
        else:
            change_branch(tx, source, merged=chore.source_head, conflicts=())
    else:
        branch = record_snapshot(tx, branch, Snapshot.model_validate(answer.reply))
        if chore.kind is Chore.BUNDLE and branch.bundled != branch.head:
            _failed(tx, chore, "Its commits did not reach the server.")


def record_work(tx: Transaction, branch: BranchRecord, snapshot: Snapshot) -> None:
    """Record a branch's new commits.

    If its task is closed already, they are merged or cleaned up like the rest.
    """
    record_snapshot(tx, branch, snapshot)
    if (task := load_task(tx, branch.task_id)).closed:
        close_branches(tx, task.id, accepted=task.status is Status.DONE)


def _failed(tx: Transaction, chore: ChoreRecord, why: str) -> None:
    branch = load_branch(tx, chore.branch_id)
    if chore.kind is Chore.CLEAN:
        change_branch(tx, branch, kept=why)
    elif chore.source_id:
        block_on_merge(tx, change_branch(tx, load_branch(tx, chore.source_id)), why)
    else:
        fail_waiting_for(tx, branch, why, as_bundle=chore.kind is Chore.BUNDLE)


def _drop(tx: Transaction, chore: ChoreRecord) -> None:
    tx.execute(chores.delete().filter_by(id=chore.id))
    alert_machine(tx, chore.machine_id)
    alert_waiting_machines(tx)
