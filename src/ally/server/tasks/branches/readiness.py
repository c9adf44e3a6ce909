"""Deciding whether a workdir or a branch is ready for use.

Asking also queues the chores that would make it so.
"""

from collections.abc import Sequence

from ally.protocol.agents import Permission
from ally.protocol.runs import Obstacle, Purpose
from ally.protocol.workdirs import Provider, Selector
from ally.server.agents.machines.projects import access_project
from ally.server.core.transaction import Transaction
from ally.server.runs.tables import RunRecord
from ally.server.runs.workdirs import task_of
from ally.server.tasks.access import load_task
from ally.server.tasks.branches.create import branch_in
from ally.server.tasks.branches.plans import sources_needed
from ally.server.tasks.branches.queries import branches_where, chores_where, has_chore, is_in_use
from ally.server.tasks.branches.record import add_chore
from ally.server.tasks.branches.tables import BranchRecord, Chore, branches, chores

_CHANGING = (Chore.PREPARE, Chore.BUNDLE, Chore.MERGE, Chore.LAND, Chore.PUSH)


def obstacle_to(
    tx: Transaction, run: RunRecord, workdir: Selector, busy: Sequence[RunRecord]
) -> Obstacle | None:
    """Return what keeps a run from starting in a workdir, if anything does.

    `run` has the permissions that it would start with, and `busy` are the runs at work on its
    machine.
    """
    project = access_project(tx, run.machine_id, workdir.project_id)
    there = [each for each in busy if each.workdir == workdir]
    if workdir.provider != Provider.LOCAL:
        taken = bool(there)
    else:
        most = project.writers or tx.settings.max_writers
        taken = _writes(run) and sum(map(_writes, there)) >= most
    if taken:
        return Obstacle.WORKDIR
    if run.purpose is Purpose.REVIEW:
        reviewed = branches_where(tx, branches.c.task_id == task_of(run))
        return None if all(is_idle(tx, each) for each in reviewed) else Obstacle.BRANCH
    if workdir.provider != Provider.WORKTREE:
        return None
    branch = branch_in(tx, load_task(tx, workdir.key or ""), project)
    current = is_idle(tx, branch) and not has_chore(tx, branch, Chore.FOLLOW)
    ready = current and has_its_sources(tx, branch)
    return None if ready else Obstacle.BRANCH


def has_its_sources(tx: Transaction, branch: BranchRecord) -> bool:
    return all(is_ready_for(tx, source, branch) for source in sources_needed(tx, branch))


def is_ready_for(tx: Transaction, source: BranchRecord, taker: BranchRecord) -> bool:
    """Whether all of a branch's commits are made, and lie where the taker can get them."""
    far = source.project_id != taker.project_id
    if not is_idle(tx, source):
        return False
    if source.head is None or (far and source.bundled != source.head):
        add_chore(tx, source, Chore.BUNDLE if far else Chore.PREPARE)
        return False
    return True


def is_idle(tx: Transaction, branch: BranchRecord) -> bool:
    """Whether no run or chore is changing a branch.

    A clean-up does not count until it has been sent, nor does waiting for another clone's work.
    """
    kind = chores.c.kind
    changing = kind.in_(_CHANGING) | (kind.in_((Chore.CLEAN, Chore.FOLLOW)) & chores.c.sent)
    return not (
        is_in_use(tx, branch) or chores_where(tx, chores.c.branch_id == branch.id, changing)
    )


def _writes(run: RunRecord) -> bool:
    return run.terms.permission is not Permission.READ_ONLY
