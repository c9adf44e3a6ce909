"""A branch's row, the one way in which it changes, and the chores that wait on it."""

from datetime import datetime
from typing import TypedDict, Unpack

from sqlalchemy import ColumnElement, select, union

from ally.protocol.errands import Snapshot
from ally.protocol.events import BranchEvent
from ally.protocol.runs import Obstacle, RunState
from ally.protocol.workdirs import Branch, BranchState, Diff, Provider, Selector
from ally.server.agents.machines.access import load_machine
from ally.server.agents.machines.projects import access_project, project_folder
from ally.server.agents.machines.registration import alert_machine
from ally.server.agents.machines.tables import machines
from ally.server.chat.conversations.access import load_conversation
from ally.server.core.events.log import Audience, append_event
from ally.server.core.ids import new_id
from ally.server.core.transaction import Transaction
from ally.server.runs.tables import runs
from ally.server.tasks.branches.tables import (
    BranchRecord,
    Chore,
    ChoreRecord,
    branches,
    chores,
    diffs,
)


class BranchChanges(TypedDict, total=False):
    """What can change in a branch's row."""

    parent_id: str
    base: str | None
    head: str | None
    changed_files: int
    additions: int
    deletions: int
    conflicts: tuple[str, ...]
    merged: str | None
    pushed: str
    url: str | None
    kept: str
    updated_at: datetime


def branches_where(tx: Transaction, *conditions: ColumnElement[bool]) -> list[BranchRecord]:
    """List the branches that match, the last changed first."""
    query = select(branches).where(*conditions).order_by(branches.c.updated_at.desc())
    return tx.all(BranchRecord, query)


def load_branch(tx: Transaction, branch_id: str) -> BranchRecord:
    return tx.load(BranchRecord, branches, branch_id)


def find_branch(tx: Transaction, worktree: Selector) -> BranchRecord | None:
    return tx.lookup(BranchRecord, branches, task_id=worktree.key, project_id=worktree.project_id)


def worktree_of(tx: Transaction, branch: BranchRecord) -> Selector:
    folder = project_folder(access_project(tx, branch.machine_id, branch.project_id))
    return folder.model_copy(update={"provider": Provider.WORKTREE.value, "key": branch.task_id})


def diff_of(tx: Transaction, branch: BranchRecord) -> Diff:
    return tx.scalar(select(diffs.c.diff).filter_by(branch_id=branch.id)) or Diff()


def record_snapshot(tx: Transaction, branch: BranchRecord, snapshot: Snapshot) -> BranchRecord:
    tx.execute(diffs.delete().filter_by(branch_id=branch.id))
    tx.insert(diffs, {"branch_id": branch.id, "diff": snapshot.diff})
    files = snapshot.diff.files
    return change_branch(
        tx,
        branch,
        base=snapshot.base,
        head=snapshot.head,
        changed_files=len(files) + snapshot.diff.more_files,
        additions=sum(each.additions for each in files),
        deletions=sum(each.deletions for each in files),
        conflicts=branch.conflicts if snapshot.base == branch.base else (),
        updated_at=tx.now if snapshot.head != branch.head else branch.updated_at,
    )


def change_branch(
    tx: Transaction, branch: BranchRecord, **changes: Unpack[BranchChanges]
) -> BranchRecord:
    branch = tx.change(branches, branch, **changes)
    home_id = load_conversation(tx, branch.task_id).home_id
    append_event(tx, BranchEvent(data=show_branch(tx, branch)), Audience(home_id))
    alert_waiting_machines(tx)
    return branch


def show_branch(tx: Transaction, branch: BranchRecord) -> Branch:
    machine = load_machine(tx, branch.machine_id)
    applies = {
        BranchState.PREPARING: branch.head is None,
        BranchState.MERGING: bool(chores_where(tx, chores.c.source_id == branch.id)),
        BranchState.CONFLICT: bool(branch.conflicts),
        BranchState.MERGED: branch.merged == branch.head,
        BranchState.OPEN: True,
    }
    shown = {
        "owner_id": machine.owner_id,
        "machine_name": machine.name,
        "project_name": access_project(tx, machine.id, branch.project_id).name,
        "state": next(state for state, holds in applies.items() if holds),
        "pushed": branch.pushed is not None and branch.pushed == branch.head,
    }
    return Branch.model_validate(vars(branch) | shown)


def close_branches(tx: Transaction, task_id: str, *, accepted: bool) -> None:
    """Queue the merge and the clean-up of a closed task's branches.

    What each then holds is looked at when its chore is sent, since a run may still commit.
    """
    for branch in branches_where(tx, branches.c.task_id == task_id):
        if accepted and branch.parent_id:
            add_chore(tx, load_branch(tx, branch.parent_id), Chore.MERGE, branch.id)
            change_branch(tx, branch)
        add_chore(tx, branch, Chore.CLEAN)


def add_chore(
    tx: Transaction, branch: BranchRecord, kind: Chore, source_id: str | None = None
) -> None:
    same = select(chores.c.id).filter_by(branch_id=branch.id, kind=kind, source_id=source_id)
    if not tx.exists(same):
        tx.add(chores, ChoreRecord(new_id("cho"), branch.machine_id, branch.id, kind, source_id))
        alert_machine(tx, branch.machine_id)


def chores_where(tx: Transaction, *conditions: ColumnElement[bool]) -> list[ChoreRecord]:
    return tx.all(ChoreRecord, select(chores).where(*conditions).order_by(chores.c.id))


def alert_waiting_machines(tx: Transaction) -> None:
    """Alert the machines that have chores or runs waiting for a branch.

    What happens to a branch on one machine may be what another is waiting for.
    """
    ours = select(machines.c.id).filter_by(workspace_id=tx.workspace_id)
    waiting = {"state": RunState.QUEUED, "waits_for": Obstacle.BRANCH}
    concerned = union(
        select(chores.c.machine_id).where(chores.c.machine_id.in_(ours)),
        select(runs.c.machine_id).filter_by(workspace_id=tx.workspace_id, **waiting),
    )
    for machine_id in tx.scalars(concerned):
        alert_machine(tx, machine_id)
