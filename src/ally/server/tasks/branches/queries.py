"""Reading branches, their chores and their checks, with no access check."""

from sqlalchemy import ColumnElement, bindparam, select

from ally.protocol.workdirs import Branch, BranchState, Check, Diff, Selector
from ally.server.agents.machines.access import load_machine
from ally.server.agents.machines.projects import access_project, project_folder, worktree_in
from ally.server.agents.tables import agents
from ally.server.core.prepared import Prepared
from ally.server.core.transaction import Transaction
from ally.server.runs.attempts import open_attempts
from ally.server.runs.tables import runs
from ally.server.tasks.branches.tables import (
    BranchRecord,
    Chore,
    ChoreRecord,
    branches,
    checks,
    chores,
    diffs,
)
from ally.server.tasks.pulls.queries import find_pull, show_pull
from ally.server.tasks.tables import Start, tasks

_START = Prepared(select(tasks.c.start).filter_by(id=bindparam("id")))
_MAINTAINERS = Prepared(
    select(agents.c.maintainer_ids)
    .join(tasks, tasks.c.assignee_id == agents.c.id)
    .where(tasks.c.id == bindparam("id"), agents.c.project_id == bindparam("project_id"))
)


def branches_where(tx: Transaction, *conditions: ColumnElement[bool]) -> list[BranchRecord]:
    """List the branches that match, the last changed first."""
    query = select(branches).where(*conditions).order_by(branches.c.updated_at.desc())
    return tx.all(BranchRecord, query)


def load_branch(tx: Transaction, branch_id: str) -> BranchRecord:
    return tx.load(BranchRecord, branches, branch_id)


def find_branch(tx: Transaction, worktree: Selector) -> BranchRecord | None:
    return tx.lookup(BranchRecord, branches, task_id=worktree.key, project_id=worktree.project_id)


def current_branches(tx: Transaction, task_id: str) -> list[BranchRecord]:
    """List a task's branches, less those that lack its newer work."""
    return branches_where(tx, branches.c.task_id == task_id, branches.c.superseded_by.is_(None))


def branch_for(tx: Transaction, task_id: str, project_id: str) -> BranchRecord | None:
    """Find a task's current branch: the one in this project, or else the last changed."""
    found = current_branches(tx, task_id)
    return min(found, key=lambda each: each.project_id != project_id, default=None)


def branch_in(tx: Transaction, task_id: str, project_id: str) -> BranchRecord | None:
    """Find a task's current branch in this project. Another's name may have a withheld title."""
    branch = branch_for(tx, task_id, project_id)
    return branch if branch and branch.project_id == project_id else None


def copies_of(tx: Transaction, branch: BranchRecord) -> list[BranchRecord]:
    """List the same task's branches in other clones of the repository."""
    same = (branches.c.task_id == branch.task_id, branches.c.repository == branch.repository)
    return branches_where(tx, *same, branches.c.id != branch.id)


def chores_where(tx: Transaction, *conditions: ColumnElement[bool]) -> list[ChoreRecord]:
    return tx.all(ChoreRecord, select(chores).where(*conditions).order_by(chores.c.id))


def has_chore(tx: Transaction, branch: BranchRecord, *kinds: Chore) -> bool:
    return tx.exists(
        select(chores.c.id).filter_by(branch_id=branch.id).where(chores.c.kind.in_(kinds))
    )


def is_being_merged(tx: Transaction, branch: BranchRecord) -> bool:
    into_parent = (chores.c.kind == Chore.MERGE) & (chores.c.source_id == branch.id)
    into_base = (chores.c.kind == Chore.LAND) & (chores.c.branch_id == branch.id)
    return tx.exists(select(chores.c.id).where(into_parent | into_base))


def is_in_use(tx: Transaction, branch: BranchRecord) -> bool:
    return bool(open_attempts(tx, runs.c.workdir == worktree_of(tx, branch)))


def owner_of(tx: Transaction, branch: BranchRecord) -> str:
    return load_machine(tx, branch.machine_id).owner_id


def maintainers_of_branch(tx: Transaction, branch: BranchRecord) -> list[str]:
    """The maintainers of the task's assignee, if this is its branch."""
    found = tx.scalar(_MAINTAINERS, id=branch.task_id, project_id=branch.project_id)
    return list(found or ())


def deliverers_of(tx: Transaction, branch: BranchRecord) -> set[str]:
    """The people who can merge, push or discard a branch."""
    return {owner_of(tx, branch), *maintainers_of_branch(tx, branch)}


def continued_by(tx: Transaction, branch: BranchRecord) -> Start | None:
    """The existing branch that this one is pushed to. Nobody chooses that in its owner's place."""
    start: Start | None = tx.scalar(_START, id=branch.task_id)
    is_owners = start and (start.repository or start.chosen_by_id == owner_of(tx, branch))
    return start if is_owners else None


def worktree_of(tx: Transaction, branch: BranchRecord) -> Selector:
    folder = project_folder(access_project(tx, branch.machine_id, branch.project_id))
    return worktree_in(folder, branch.task_id)


def diff_of(tx: Transaction, branch: BranchRecord) -> Diff:
    return tx.scalar(select(diffs.c.diff).filter_by(branch_id=branch.id)) or Diff()


def check_of(tx: Transaction, branch: BranchRecord) -> Check | None:
    found: Check | None = tx.scalar(select(checks.c.result).where(is_check_of(branch)))
    return found


def check_log_of(tx: Transaction, branch: BranchRecord) -> str:
    return tx.scalar(select(checks.c.log).where(is_check_of(branch))) or ""


def is_check_of(branch: BranchRecord) -> ColumnElement[bool]:
    return (checks.c.task_id == branch.task_id) & (checks.c.repository == branch.repository)


def show_branch(tx: Transaction, branch: BranchRecord) -> Branch:
    machine = load_machine(tx, branch.machine_id)
    applies = {
        BranchState.PREPARING: branch.head is None,
        BranchState.MERGING: is_being_merged(tx, branch),
        BranchState.DISCARDED: branch.discarded == branch.head,
        BranchState.CONFLICT: bool(branch.conflicts),
        BranchState.MERGED: branch.merged == branch.head,
        BranchState.OPEN: True,
    }
    shown = {
        "owner_id": machine.owner_id,
        "maintainer_ids": maintainers_of_branch(tx, branch),
        "machine_name": machine.name,
        "machine_online": machine.is_online(tx.now),
        "project_name": access_project(tx, machine.id, branch.project_id).name,
        "into": branch.base_name,
        "state": next(state for state, holds in applies.items() if holds),
        "check": check_of(tx, branch),
        "pushed": branch.pushed is not None and branch.pushed == branch.head,
        "pushes_to": start.name if (start := continued_by(tx, branch)) else branch.name,
        "pull": show_pull(tx, pull) if (pull := find_pull(tx, branch.id)) else None,
    }
    return Branch.model_validate(vars(branch) | shown)
