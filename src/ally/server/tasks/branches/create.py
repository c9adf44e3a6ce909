"""Which branch a task gets in a project: what it starts from, and what it is merged into."""

import re

from sqlalchemy import select

from ally.protocol.machines import Project
from ally.protocol.workdirs import Provider
from ally.server.agents.machines.access import load_machine
from ally.server.agents.machines.projects import access_project
from ally.server.agents.queries import agents_where
from ally.server.agents.tables import agents
from ally.server.chat.conversations.access import load_conversation
from ally.server.chat.messages.access import on_owners_side
from ally.server.chat.messages.tables import messages
from ally.server.core.ids import new_id
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Lineage
from ally.server.runs.workdirs import choose_workdir
from ally.server.tasks.access import load_task
from ally.server.tasks.branches.queries import branches_where, has_chore, is_in_use
from ally.server.tasks.branches.record import change_branch
from ally.server.tasks.branches.tables import BranchRecord, Chore, branches
from ally.server.tasks.tables import TaskRecord

SLUG_CHARACTERS = 40


def branch_in(tx: Transaction, task: TaskRecord, project: Project) -> BranchRecord:
    """Find or create a task's branch in a project.

    A new one starts from the task's work in another clone, or else from its parent's branch.
    """
    kin = _in_repository(tx, task, project)
    for branch in branches_where(
        tx, branches.c.task_id == task.id, branches.c.project_id == project.id
    ):
        return branch
    parent = _parents_branch(tx, task, project)
    origin = next((each for each in kin if _holds_work(tx, each)), parent)
    branch_id = new_id("bra")
    words = re.findall("[a-z0-9]+", title_in(tx, task, project.id).lower())
    slug = "-".join(words)[:SLUG_CHARACTERS].rstrip("-")
    branch = BranchRecord(
        id=branch_id,
        task_id=task.id,
        project_id=project.id,
        machine_id=project.machine_id,
        repository=project.repository or "",
        name="ally/" + "-".join(filter(None, (str(task.number), slug, branch_id[-4:]))),
        origin_id=origin.id if origin else None,
        parent_id=parent.id if parent else None,
        updated_at=tx.now,
    )
    tx.add(branches, branch)
    for child in branches_where(tx, branches.c.parent_id.in_([each.id for each in kin])):
        change_branch(tx, child, parent_id=branch.id)  # It is merged where its planner now looks.
    return change_branch(tx, branch)


def title_in(tx: Transaction, task: TaskRecord, project_id: str) -> str:
    """Return a task's title for use in git, or "Task" if it is withheld from any agent there.

    Every agent of a project can read its git log.
    """
    brief = select(messages.c.id).filter_by(id=load_conversation(tx, task.id).brief_id)
    for agent in agents_where(tx, agents.c.project_id == project_id):
        if not (agent.public or tx.exists(brief.where(on_owners_side(agent.owner_id)))):
            return "Task"
    return task.title


def _parents_branch(tx: Transaction, task: TaskRecord, project: Project) -> BranchRecord | None:
    """Find or create the parent task's branch.

    It lies in the project of the parent's agent or, with no such agent, in that of its first
    subtask.
    """
    if task.parent_id is None or project.repository is None:
        return None
    parent = load_task(tx, task.parent_id)
    for planner in agents_where(tx, agents.c.id == parent.assignee_id):
        theirs = access_project(tx, planner.machine_id, planner.project_id)
        workdir = choose_workdir(tx, planner, parent.id, Lineage(planner.owner_id))
        if theirs.repository == project.repository and workdir.provider == Provider.WORKTREE:
            return branch_in(tx, parent, theirs)
        if theirs.repository not in (None, project.repository):
            return None
    return next(iter(_in_repository(tx, parent, project)), None) or branch_in(tx, parent, project)


def _holds_work(tx: Transaction, branch: BranchRecord) -> bool:
    """Whether a branch has its task's unmerged work, or is about to get some by a run or merge."""
    at_work = is_in_use(tx, branch) and load_machine(tx, branch.machine_id).is_online(tx.now)
    return not branch.superseded_by and (
        branch.has_unmerged_work or at_work or has_chore(tx, branch, Chore.MERGE)
    )


def _in_repository(tx: Transaction, task: TaskRecord, project: Project) -> list[BranchRecord]:
    same = branches.c.repository == project.repository
    return branches_where(tx, branches.c.task_id == task.id, same)
