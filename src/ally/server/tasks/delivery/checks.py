"""Running the project's check on a task's branch, and keeping the latest result."""

from ally.protocol.entries import Action
from ally.protocol.errands.branches import Checked
from ally.protocol.workdirs import Approving, Branch, Check, CheckState, CheckWithLog
from ally.server.agents.errands.send import check_online
from ally.server.core.errors import Conflict, NotFound
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.tasks.access import load_task
from ally.server.tasks.branches.queries import (
    check_log_of,
    check_of,
    copies_of,
    is_check_of,
    is_in_use,
    show_branch,
)
from ally.server.tasks.branches.record import add_chore, change_branch
from ally.server.tasks.branches.tables import BranchRecord, Chore, ChoreOptions, checks
from ally.server.tasks.delivery.access import (
    APPROVE_SETTINGS,
    access_branch,
    access_to_tend,
    check_is_owner,
)
from ally.server.tasks.record import add_own_entry, entry_for


def run_check(tx: Transaction, actor: Actor, branch_id: str, new: Approving) -> Branch:
    """Have a branch checked, with any changes in its worktree that are yet to be committed."""
    branch = access_to_tend(tx, actor, branch_id)
    if new.approve:
        check_is_owner(tx, actor, branch, APPROVE_SETTINGS)
    check_online(tx, branch.machine_id)
    if branch.head is None:
        raise Conflict("nothing_to_deliver", "This branch has no changes yet.")
    has_worktree = branch.not_committed or not load_task(tx, branch.task_id).closed
    if has_worktree and not is_in_use(tx, branch):
        add_chore(tx, branch, Chore.PREPARE)
    return show_branch(tx, start_check(tx, branch, ChoreOptions(approve=new.approve)))


def get_check(tx: Transaction, actor: Actor, branch_id: str) -> CheckWithLog:
    branch = access_branch(tx, actor, branch_id)
    if (check := check_of(tx, branch)) is None:
        raise NotFound("check")
    return CheckWithLog(**vars(check), log=check_log_of(tx, branch))


def start_check(
    tx: Transaction, branch: BranchRecord, options: ChoreOptions | None = None
) -> BranchRecord:
    add_chore(tx, branch, Chore.CHECK, options)
    return record_check(tx, branch, Checked(state=CheckState.RUNNING), branch.head or "")


def record_check(
    tx: Transaction, branch: BranchRecord, checked: Checked, head: str, merged: str | None = None
) -> BranchRecord:
    """Store how the check went on `head`, or on the commit that is its `merged` result."""
    tx.execute(checks.delete().where(is_check_of(branch)))
    if checked.state:
        place = {"head": head, "commit": merged or head, "on_merge": merged is not None}
        result = Check.model_validate(vars(checked) | place | {"at": tx.now})
        key = {"task_id": branch.task_id, "repository": branch.repository}
        tx.insert(checks, {**key, "result": result, "log": checked.log})
    if checked.state is CheckState.PASSED:
        task = load_task(tx, branch.task_id)
        add_own_entry(tx, entry_for(task, Action.CHECK_PASSED, commit=merged or head))
    for copy in copies_of(tx, branch):
        change_branch(tx, copy)
    unknown = checked.state is CheckState.RUNNING
    return change_branch(tx, branch, has_check=branch.has_check if unknown else bool(checked.state))
