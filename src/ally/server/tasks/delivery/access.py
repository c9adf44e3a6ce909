"""Who can read a branch, which is whoever reads its task, and who can deliver it."""

from pathlib import PurePosixPath

from ally.protocol.base import Page
from ally.protocol.workdirs import Branch, Diff
from ally.server.agents.queries import agents_where
from ally.server.agents.tables import agents
from ally.server.chat.conversations.access import find_readable, load_conversation
from ally.server.core.errors import Conflict, Forbidden, NotFound
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.queries import access_member
from ally.server.runs.routing.jobs import check_may_wake
from ally.server.tasks.access import access_task, access_to_write
from ally.server.tasks.branches.queries import (
    branches_where,
    deliverers_of,
    diff_of,
    has_chore,
    is_in_use,
    load_branch,
    owner_of,
    show_branch,
)
from ally.server.tasks.branches.seen import check_seen
from ally.server.tasks.branches.tables import BranchRecord, Chore, branches

APPROVE_SETTINGS = "approve what is new in ally.toml"
SET_FIXES = "say whether fixes are pushed unasked"
BUSY = "A run or a merge is still changing it. Wait for that."


def list_branches(tx: Transaction, actor: Actor, task_id: str) -> Page[Branch]:
    """Of clones with the same work, clients deliver the first.

    So one with a pull request leads, and then the assignee's: it may have left the others for good.
    """
    task = access_task(tx, actor, task_id)
    found = branches_where(tx, branches.c.task_id == task.id)
    if len(found) > 1:
        works_in = [each.project_id for each in agents_where(tx, agents.c.id == task.assignee_id)]
        found.sort(key=lambda each: (not each.url, each.project_id not in works_in))
    return Page(items=[show_branch(tx, each) for each in found])


def get_branch(tx: Transaction, actor: Actor, branch_id: str) -> Branch:
    return show_branch(tx, access_branch(tx, actor, branch_id))


def get_diff(tx: Transaction, actor: Actor, branch_id: str) -> Diff:
    return diff_of(tx, access_branch(tx, actor, branch_id))


def access_branch(tx: Transaction, actor: Actor, branch_id: str) -> BranchRecord:
    for branch in branches_where(tx, branches.c.id == branch_id):
        task = find_readable(tx, actor.member_id, branch.task_id)
        if task and actor.limits.reaches(task.home_id):
            return branch
    raise NotFound("branch")


def access_as_deliverer(tx: Transaction, actor: Actor, branch_id: str) -> BranchRecord:
    branch = access_branch(tx, actor, branch_id)
    access_to_write(tx, actor, branch.task_id)
    if actor.member_id not in deliverers_of(tx, branch):
        raise Forbidden(
            "owner_only",
            "Only the owner of its project, or a maintainer of its agent, can deliver a branch.",
        )
    return branch


def check_is_owner(tx: Transaction, actor: Actor, branch: BranchRecord, to: str) -> None:
    """Refuse a maintainer what is left to the owner. `to` says what that is."""
    if actor.member_id != owner_of(tx, branch):
        owner = access_member(tx, owner_of(tx, branch)).handle
        raise Forbidden("left_to_owner", f"Only the project's owner can {to}. Ask @{owner}.")


def access_to_tend(tx: Transaction, actor: Actor, branch_id: str) -> BranchRecord:
    """Load a branch to check or update.

    That is work for its machine, so it takes the right to deliver it, or to wake an agent there.
    """
    branch = access_branch(tx, actor, branch_id)
    task = access_to_write(tx, actor, branch.task_id)
    if actor.member_id in deliverers_of(tx, branch):
        return branch
    own = (agents.c.id == task.assignee_id, agents.c.project_id == branch.project_id)
    for agent in agents_where(tx, *own):
        check_may_wake(tx, actor, agent, load_conversation(tx, task.id))
        return branch
    raise Forbidden("owner_only", "Only the owner of its project can do this.")


def access_to_deliver(
    tx: Transaction, actor: Actor, branch_id: str, seen: str | None
) -> tuple[BranchRecord, str]:
    """Load a branch that is to be merged or pushed, with its head. It must hold all of the work."""
    branch = access_as_deliverer(tx, actor, branch_id)
    _check_may_change_rules(tx, actor, branch)
    if branch.parent_id:  # It holds its parent's commits too, which its diff does not show.
        raise Conflict(
            "subtask_branch", "A subtask is merged into its parent once done. Deliver that one."
        )
    check_not_superseded(tx, branch)
    check_not_changing(tx, branch)
    if branch.not_committed:
        raise Conflict("not_committed", f"Its last changes are not in it. {branch.not_committed}")
    if branch.head is None or not (branch.changed_files or branch.conflicts):
        raise Conflict("nothing_to_deliver", "This branch has no changes yet.")
    check_seen(seen, branch.head)
    return branch, branch.head


def check_not_superseded(tx: Transaction, branch: BranchRecord) -> None:
    if (
        branch.superseded_by
        and (newer := load_branch(tx, branch.superseded_by)).head != branch.head
    ):
        raise Conflict(
            "superseded",
            f"The task has newer work on {newer.name}, which has not reached this clone yet. "
            "It comes by itself while both machines are online.",
        )


def check_not_changing(tx: Transaction, branch: BranchRecord) -> None:
    if is_in_use(tx, branch) or has_chore(tx, branch, Chore.PREPARE, Chore.MERGE):
        raise Conflict("branch_busy", BUSY)


def _check_may_change_rules(tx: Transaction, actor: Actor, branch: BranchRecord) -> None:
    """Leave to the owner a branch that changes `ally.toml`, or may do so unseen."""
    diff = diff_of(tx, branch)
    paths = (path for file in diff.files for path in (file.path, file.old_path) if path)
    if "ally.toml" in (PurePosixPath(path).name.lower() for path in paths):
        check_is_owner(tx, actor, branch, "deliver a change to ally.toml")
    if diff.more_files:
        check_is_owner(tx, actor, branch, "deliver more files than a diff lists")
