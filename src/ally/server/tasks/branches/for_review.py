"""Giving an agent that reviews a task a checkout of its work, in which it can run the tests."""

from ally.protocol.errands.branches import Source
from ally.server.agents.machines.access import load_machine
from ally.server.agents.machines.projects import access_project
from ally.server.agents.tables import AgentRecord
from ally.server.core.transaction import Transaction
from ally.server.tasks.branches.queries import branch_for
from ally.server.tasks.branches.record import add_chore
from ally.server.tasks.branches.tables import BranchRecord, Chore


def send_to_reviewer(tx: Transaction, task_id: str, reviewer: AgentRecord) -> None:
    """Have a task's commits put on the server, if the reviewer's clone lacks them.

    A review does not wait for a machine that is offline, since the diff alone will do.
    """
    branch = _reviewable(tx, task_id, reviewer)
    lacks_it = branch and not _is_within_reach(branch, reviewer)
    if branch and lacks_it and load_machine(tx, branch.machine_id).is_online(tx.now):
        add_chore(tx, branch, Chore.BUNDLE)


def source_for_reviewer(tx: Transaction, task_id: str, reviewer: AgentRecord) -> Source | None:
    branch = _reviewable(tx, task_id, reviewer)
    if not (branch and branch.head and _is_within_reach(branch, reviewer)):
        return None
    bundled = branch.project_id != reviewer.project_id
    return Source(branch_id=branch.id, head=branch.head, bundled=bundled, base=branch.base)


def _reviewable(tx: Transaction, task_id: str, reviewer: AgentRecord) -> BranchRecord | None:
    branch = branch_for(tx, task_id, reviewer.project_id)
    project = access_project(tx, reviewer.machine_id, reviewer.project_id)
    return branch if branch and branch.head and branch.repository == project.repository else None


def _is_within_reach(branch: BranchRecord, reviewer: AgentRecord) -> bool:
    return branch.project_id == reviewer.project_id or branch.bundled == branch.head
