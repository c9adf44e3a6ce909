"""Bringing what a branch will be merged into, its target, into the branch."""

from collections.abc import Callable

from ally.protocol.entries import Action, Status
from ally.protocol.errands.branches import Snapshot, UpdateBranch
from ally.protocol.workdirs import Delivered
from ally.server.agents.errands.send import run_errand
from ally.server.core.errors import Conflict
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.callers import Caller
from ally.server.runs.queries import load_run
from ally.server.tasks.access import load_task, name_task
from ally.server.tasks.branches.plans import plan_of
from ally.server.tasks.branches.queries import has_chore, load_branch, show_branch, worktree_of
from ally.server.tasks.branches.readiness import is_ready_for
from ally.server.tasks.branches.tables import BranchRecord, Chore
from ally.server.tasks.delivery.access import (
    BUSY,
    access_branch,
    access_to_tend,
    check_not_changing,
    check_not_superseded,
)
from ally.server.tasks.delivery.send_back import (
    MOST_FILES,
    return_to,
    send_back,
    where_its_agent_works,
)
from ally.server.tasks.delivery.work import record_snapshot
from ally.server.tasks.record import add_entry, entry_for

FindBranch = Callable[[Transaction, Actor], BranchRecord]


async def resolve_branch(caller: Caller, branch_id: str) -> Delivered:
    """Bring a branch's target in for a person, and wake its agent if that conflicts."""
    return await update_branch(caller, lambda tx, actor: _to_resolve(tx, actor, branch_id))


def _to_resolve(tx: Transaction, actor: Actor, branch_id: str) -> BranchRecord:
    """Find the branch in which the task's agent would meet this one's conflicts."""
    branch = access_branch(tx, actor, branch_id)
    theirs = where_its_agent_works(tx, branch)
    if branch.conflicts and not theirs.conflicts:
        raise Conflict(
            "agent_elsewhere",
            "Its agent works in another clone, which lacks the commits that it conflicts with. "
            "Pull them into that clone, or assign the task to an agent of this one.",
        )
    return access_to_tend(tx, actor, theirs.id)


async def update_branch(caller: Caller, find: FindBranch) -> Delivered:
    asked = await caller.write(lambda tx, actor: _ask(tx, actor, find(tx, actor)))
    if asked is None:  # Raised here, so that the chore which fetches them is not undone.
        raise Conflict("branch_busy", "Its parent's newest commits are on their way. Try again.")
    snapshot = await run_errand(caller, *asked)
    return await caller.write(_note_updated, asked[1].branch.id, snapshot)


def _ask(tx: Transaction, actor: Actor, branch: BranchRecord) -> tuple[str, UpdateBranch] | None:
    task = load_task(tx, branch.task_id)
    if task.status is Status.CANCELLED:
        raise Conflict("task_closed", f"{name_task(tx, actor, task)} is closed. Reopen it first.")
    if not _is_at_work_in(tx, actor, branch):
        check_not_superseded(tx, branch)
        check_not_changing(tx, branch)
        if branch.head is None or has_chore(tx, branch, Chore.LAND):
            raise Conflict("branch_busy", BUSY)
    if branch.parent_id:
        parent = load_branch(tx, branch.parent_id)
        here = parent.project_id == branch.project_id or parent.bundled == parent.head
        if not ((parent.head and here) or is_ready_for(tx, parent, branch)):
            return None
    plan = plan_of(tx, branch, catch_up=True)
    return branch.machine_id, UpdateBranch(workdir=worktree_of(tx, branch), branch=plan)


def _note_updated(tx: Transaction, actor: Actor, branch_id: str, snapshot: Snapshot) -> Delivered:
    before = load_branch(tx, branch_id)
    task = load_task(tx, before.task_id)
    if snapshot.conflicts and not _is_at_work_in(tx, actor, before):
        entry = entry_for(task, Action.MERGE_CONFLICT, files=snapshot.conflicts[:MOST_FILES])
        send_back(tx, before, entry, return_to(tx, before, actor.principal_id))
    elif snapshot.head != before.head and not snapshot.conflicts:
        add_entry(tx, actor, entry_for(task, Action.BRANCH_UPDATED))
    cleared = record_snapshot(
        tx, load_branch(tx, branch_id), snapshot, refusal=None, not_committed=""
    )
    return Delivered(branch=show_branch(tx, cleared), problem=" ".join(snapshot.notes))


def _is_at_work_in(tx: Transaction, actor: Actor, branch: BranchRecord) -> bool:
    run = load_run(tx, actor.run_scope.run_id) if actor.run_scope else None
    return run is not None and not run.job and run.workdir == worktree_of(tx, branch)
