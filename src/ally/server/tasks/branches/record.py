"""The one way in which a branch's row changes, and queuing the chores that wait on it."""

from datetime import datetime
from typing import TypedDict, Unpack

from sqlalchemy import select, union

from ally.protocol.base import Problem
from ally.protocol.events import BranchEvent
from ally.protocol.runs import Obstacle, RunState
from ally.server.agents.machines.registration import alert_machine
from ally.server.agents.machines.tables import machines
from ally.server.core.events.log import Audience, append_event
from ally.server.core.facts import BranchFreed
from ally.server.core.ids import new_id
from ally.server.core.transaction import Transaction
from ally.server.runs.tables import runs
from ally.server.tasks.access import load_task
from ally.server.tasks.branches.queries import (
    branches_where,
    chores_where,
    load_branch,
    show_branch,
)
from ally.server.tasks.branches.state import update_delivery
from ally.server.tasks.branches.tables import (
    BranchRecord,
    Chore,
    ChoreOptions,
    ChoreRecord,
    branches,
    chores,
)

_CALLED_OFF = Problem(
    code="merge_called_off",
    message="The task was cancelled or sent back before its merge began. Nothing was changed.",
)


class BranchChanges(TypedDict, total=False):
    """What can change in a branch's row."""

    parent_id: str
    base: str | None
    base_name: str
    base_tip: str | None
    head: str | None
    changed_files: int
    additions: int
    deletions: int
    conflicts: tuple[str, ...]
    left_out: tuple[str, ...]
    has_check: bool
    catch_up: bool
    superseded_by: str | None
    merged: str | None
    discarded: str | None
    pushed: str | None
    url: str | None
    kept: str
    not_committed: str
    refusal: Problem | None
    updated_at: datetime


def change_branch(
    tx: Transaction, branch: BranchRecord, **changes: Unpack[BranchChanges]
) -> BranchRecord:
    """Change a branch's row, and show it and its task as they now are."""
    branch, task = tx.change(branches, branch, **changes), load_task(tx, branch.task_id)
    append_event(tx, BranchEvent(data=show_branch(tx, branch)), Audience(task.home_id))
    update_delivery(tx, task)
    alert_waiting_machines(tx)
    return branch


def close_branches(tx: Transaction, task_id: str, *, accepted: bool) -> None:
    """Queue the merge and the clean-up of a closed task's branches.

    What each then holds is looked at when its chore is sent, since a run may still commit.
    """
    for branch in branches_where(tx, branches.c.task_id == task_id):
        if accepted and branch.parent_id and not branch.superseded_by:
            add_chore(tx, load_branch(tx, branch.parent_id), Chore.MERGE, source_id=branch.id)
            change_branch(tx, branch)
        add_chore(tx, branch, Chore.CLEAN)


def reopen_branches(tx: Transaction, task_id: str) -> None:
    """Take back the discarding of a reopened task's work."""
    for branch in branches_where(tx, branches.c.task_id == task_id, branches.c.discarded != ""):
        change_branch(tx, branch, discarded=None)


def call_off_merges(tx: Transaction, task_id: str) -> None:
    """Drop a task's merges that still wait for their turn."""
    own = chores.c.branch_id.in_(select(branches.c.id).filter_by(task_id=task_id))
    for chore in chores_where(tx, own, chores.c.kind == Chore.LAND, ~chores.c.sent):
        drop_chore(tx, chore)
        change_branch(tx, load_branch(tx, chore.branch_id), refusal=_CALLED_OFF)


def stop_following(tx: Transaction, branch: BranchRecord) -> None:
    """Let a superseded branch count again, since the newer work is not going to come."""
    follows = (chores.c.branch_id == branch.id, chores.c.kind == Chore.FOLLOW, ~chores.c.sent)
    for chore in chores_where(tx, *follows):
        drop_chore(tx, chore)
    change_branch(tx, branch, superseded_by=None)


def describe_again(tx: Transaction, task_id: str) -> None:
    """Have a task's diffs made anew. Until then, nothing of it can be merged."""
    for branch in branches_where(tx, branches.c.task_id == task_id):
        if branch.has_unmerged_work:
            add_chore(tx, branch, Chore.PREPARE)


def add_chore(
    tx: Transaction,
    branch: BranchRecord,
    kind: Chore,
    options: ChoreOptions | None = None,
    *,
    source_id: str | None = None,
) -> None:
    """Queue a chore. The same one that is yet to be sent serves, with these options."""
    same = (chores.c.branch_id == branch.id, chores.c.kind == kind, chores.c.source_id == source_id)
    for waiting in chores_where(tx, *same, ~chores.c.sent):
        tx.change(chores, waiting, options=options or waiting.options)
        return
    place = (branch.machine_id, branch.id)
    tx.add(chores, ChoreRecord(new_id("cho"), *place, kind, options or ChoreOptions(), source_id))
    alert_machine(tx, branch.machine_id)


def drop_chore(tx: Transaction, chore: ChoreRecord) -> None:
    tx.execute(chores.delete().filter_by(id=chore.id))
    tx.record(BranchFreed(load_branch(tx, chore.branch_id).task_id))
    alert_machine(tx, chore.machine_id)
    alert_waiting_machines(tx)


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
