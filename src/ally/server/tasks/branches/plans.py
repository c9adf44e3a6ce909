"""What a machine is told of a branch: what it starts from, takes in, and is merged into."""

from sqlalchemy import select

from ally.protocol.entries import Status
from ally.protocol.errands.branches import BranchPlan, ExistingBranch, RemoteBranch, Source
from ally.protocol.workdirs import DeliveryState
from ally.server.agents.machines.access import load_machine
from ally.server.agents.queries import agents_where
from ally.server.agents.tables import agents
from ally.server.core.transaction import Transaction
from ally.server.runs.tables import runs
from ally.server.tasks.access import load_task
from ally.server.tasks.branches.create import title_in
from ally.server.tasks.branches.queries import (
    branch_for,
    branches_where,
    continued_by,
    load_branch,
    owner_of,
    worktree_of,
)
from ally.server.tasks.branches.tables import BranchRecord, branches
from ally.server.tasks.dependencies import blockers_of
from ally.server.tasks.tables import TaskRecord


def plan_of(tx: Transaction, branch: BranchRecord, *, catch_up: bool = False) -> BranchPlan:
    origin = load_branch(tx, branch.origin_id) if branch.origin_id and not branch.head else None
    parent = load_branch(tx, branch.parent_id) if branch.parent_id else None
    task = load_task(tx, branch.task_id)
    return BranchPlan(
        id=branch.id,
        name=branch.name,
        subject=title_in(tx, task, branch.project_id),
        agent=_last_agent_in(tx, branch),
        origin=as_source(origin, branch) if origin else None,
        subtask=parent is not None,
        parent=as_source(parent, branch) if parent and parent.head else None,
        after=[as_source(each, branch) for each in awaited_by(tx, branch)],
        catch_up=catch_up,
        merged=branch.merged,
        start=_start_of(tx, task, branch),
        remote=_remote_of(tx, branch),
    )


def _start_of(tx: Transaction, task: TaskRecord, branch: BranchRecord) -> ExistingBranch | None:
    """Only its owner can start a task from a branch that they have not published."""
    if (start := task.start) is None:
        return None
    own = start.chosen_by_id == owner_of(tx, branch)
    return ExistingBranch(name=start.name, repository=start.repository, may_be_local=own)


def _remote_of(tx: Transaction, branch: BranchRecord) -> RemoteBranch | None:
    if start := continued_by(tx, branch):
        return RemoteBranch(name=start.name, repository=start.repository)
    return RemoteBranch(name=branch.name) if branch.pushed else None


def sources_needed(tx: Transaction, branch: BranchRecord) -> list[BranchRecord]:
    """List the branches whose commits a branch must have before its next run."""
    wanted = branch.origin_id if branch.head is None else branch.catch_up and branch.parent_id
    return [*([load_branch(tx, wanted)] if wanted else []), *awaited_by(tx, branch)]


def as_source(source: BranchRecord, taker: BranchRecord) -> Source:
    return Source(
        branch_id=source.id,
        head=source.head or "",
        bundled=source.project_id != taker.project_id,
        base=source.base if source.task_id == taker.task_id else None,
    )


def awaited_by(tx: Transaction, branch: BranchRecord) -> list[BranchRecord]:
    """List the work of the done tasks that a branch waits for, unless its target has that."""
    found = [
        theirs
        for blocker in blockers_of(tx, load_task(tx, branch.task_id))
        if blocker.status is Status.DONE
        and blocker.delivery not in (None, DeliveryState.DISCARDED)
        and not _has_arrived(tx, blocker, branch)
        and (theirs := branch_for(tx, blocker.id, branch.project_id))
        and not (blocker.delivery is DeliveryState.MERGED and _is_out_of_reach(tx, theirs))
    ]
    return [each for each in found if each.head and each.repository == branch.repository]


def _has_arrived(tx: Transaction, blocker: TaskRecord, branch: BranchRecord) -> bool:
    """Whether a task's work is merged into this branch, its parent's, or the base in its clone."""
    if blocker.delivery is DeliveryState.IN_PARENT:
        return blocker.parent_id in (branch.task_id, load_task(tx, branch.task_id).parent_id)
    here = (branches.c.task_id == blocker.root_id, branches.c.project_id == branch.project_id)
    return blocker.delivery is DeliveryState.MERGED and bool(branches_where(tx, *here))


def _is_out_of_reach(tx: Transaction, branch: BranchRecord) -> bool:
    """Whether only a machine that is away has these commits. Once merged, the remote may too."""
    return branch.bundled != branch.head and not load_machine(tx, branch.machine_id).is_online(
        tx.now
    )


def _last_agent_in(tx: Transaction, branch: BranchRecord) -> str:
    """The handle of the agent that last worked in a branch's worktree."""
    worked = select(runs.c.agent_id).where(
        runs.c.task_id == branch.task_id,
        runs.c.workdir == worktree_of(tx, branch),
        runs.c.job.is_(None),
    )
    last = tx.scalar(worked.order_by(runs.c.started_at.desc(), runs.c.position.desc()).limit(1))
    return "".join(each.handle for each in agents_where(tx, agents.c.id == last))
