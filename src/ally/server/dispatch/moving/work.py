"""What becomes of the branches of an agent's open tasks when it moves.

No branch is changed or removed. Its commits follow to a clone of the same repository, as they do
when a task passes to another agent.
"""

from sqlalchemy import select

from ally.protocol.machines import Project
from ally.server.agents.tables import AgentRecord
from ally.server.core.errors import Conflict
from ally.server.core.transaction import Transaction
from ally.server.tasks.access import load_task
from ally.server.tasks.branches.create import branch_in
from ally.server.tasks.branches.queries import branches_where
from ally.server.tasks.branches.record import add_chore, stop_following
from ally.server.tasks.branches.tables import BranchRecord, Chore, branches
from ally.server.tasks.tables import tasks


def check_work_follows(tx: Transaction, agent: AgentRecord, project: Project) -> None:
    causes = [_why_it_stays(agent, branch, project) for branch in _unmerged(tx, agent)]
    if staying := list(filter(None, causes)):
        raise Conflict(
            "work_stays_behind",
            f"Unmerged work in {len(staying)} of @{agent.handle}'s open tasks cannot follow it: "
            f"{'; '.join(dict.fromkeys(staying))}. If you move it anyway, that work stays on "
            f"{agent.machine_name}, and the tasks go on without it.",
        )


def hand_work_over(tx: Transaction, left: AgentRecord, project: Project) -> None:
    """Carry the commits over now, while they can be had, or else have no task wait for them."""
    for branch in _unmerged(tx, left):
        if branch.repository != project.repository:
            continue
        new = branch_in(tx, load_task(tx, branch.task_id), project)
        if branch.bundled != branch.head and not left.machine_online:
            if new.origin_id == branch.id:
                new = tx.change(branches, new, origin_id=new.parent_id)
            stop_following(tx, new)
            continue
        if branch.bundled != branch.head:
            add_chore(tx, branch, Chore.BUNDLE)
        if new.head is None:
            add_chore(tx, new, Chore.PREPARE)


def _unmerged(tx: Transaction, agent: AgentRecord) -> list[BranchRecord]:
    its_tasks = branches.c.task_id.in_(select(tasks.c.id).filter_by(assignee_id=agent.id))
    current = branches.c.project_id == agent.project_id, branches.c.superseded_by.is_(None)
    found = branches_where(tx, its_tasks, *current)
    return [b for b in found if b.is_undelivered and not load_task(tx, b.task_id).closed]


def _why_it_stays(agent: AgentRecord, branch: BranchRecord, project: Project) -> str | None:
    if branch.repository != project.repository:
        return f"{project.name} is not a clone of the same repository"
    if branch.bundled != branch.head and not agent.machine_online:
        return f"{agent.machine_name} is offline"
    if branch.conflicts or branch.not_committed or branch.left_out:
        return "some of it is not committed, or has conflicts"
    return None
