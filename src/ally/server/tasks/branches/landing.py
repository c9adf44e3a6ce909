"""Reading a task's branches, and merging or pushing one, which only its owner can ask for."""

from ally.protocol.base import Page
from ally.protocol.entries import Action, ArtifactKind
from ally.protocol.errands import LandBranch, PushBranch, Pushed
from ally.protocol.tasks import NewArtifact
from ally.protocol.workdirs import Branch, Delivered, Diff, NewMerge, NewPush
from ally.server.agents.errands.send import run_errand
from ally.server.agents.machines.access import load_machine
from ally.server.chat.conversations.access import find_readable
from ally.server.core.errors import Conflict, Forbidden, NotFound
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.callers import Caller
from ally.server.tasks.access import access_task, access_to_write, load_task
from ally.server.tasks.branches.create import plan_of
from ally.server.tasks.branches.readiness import is_idle
from ally.server.tasks.branches.record import (
    add_chore,
    branches_where,
    change_branch,
    diff_of,
    load_branch,
    show_branch,
    worktree_of,
)
from ally.server.tasks.branches.tables import BranchRecord, Chore, branches
from ally.server.tasks.progress import add_artifact
from ally.server.tasks.record import add_entry, entry_for


def list_branches(tx: Transaction, actor: Actor, task_id: str) -> Page[Branch]:
    found = branches_where(tx, branches.c.task_id == access_task(tx, actor, task_id).id)
    return Page(items=[show_branch(tx, each) for each in found])


def get_diff(tx: Transaction, actor: Actor, branch_id: str) -> Diff:
    return diff_of(tx, _access(tx, actor, branch_id))


async def merge_branch(caller: Caller, branch_id: str, new: NewMerge) -> Delivered:
    def ask(tx: Transaction, actor: Actor) -> tuple[str, LandBranch]:
        branch, head = _access_to_deliver(tx, actor, branch_id, new.head)
        request = LandBranch(workdir=worktree_of(tx, branch), branch=plan_of(tx, branch), head=head)
        return branch.machine_id, request

    machine_id, request = await caller.read(ask)
    landed = await run_errand(caller, machine_id, request)
    return await caller.write(_note_merged, branch_id, request.head, landed.into)


async def push_branch(caller: Caller, branch_id: str, new: NewPush) -> Delivered:
    def ask(tx: Transaction, actor: Actor) -> tuple[str, PushBranch]:
        branch, head = _access_to_deliver(tx, actor, branch_id, new.head)
        task = load_task(tx, branch.task_id)
        request = PushBranch(
            workdir=worktree_of(tx, branch),
            branch=plan_of(tx, branch).model_copy(update={"subject": task.title}),
            head=head,
            description=task.description,
            approve=new.approve,
        )
        return branch.machine_id, request

    machine_id, request = await caller.read(ask)
    pushed = await run_errand(caller, machine_id, request)
    return await caller.write(_note_pushed, branch_id, request.head, pushed)


def _note_merged(tx: Transaction, actor: Actor, branch_id: str, head: str, into: str) -> Delivered:
    branch = change_branch(tx, load_branch(tx, branch_id), merged=head)
    task = load_task(tx, branch.task_id)
    add_entry(tx, actor, entry_for(task, Action.MERGED), into)
    if task.closed:
        add_chore(tx, branch, Chore.CLEAN)
    return Delivered(branch=show_branch(tx, branch), into=into)


def _note_pushed(
    tx: Transaction, actor: Actor, branch_id: str, head: str, done: Pushed
) -> Delivered:
    branch = load_branch(tx, branch_id)
    if done.unapproved:
        return Delivered(branch=show_branch(tx, branch), unapproved=done.unapproved)
    if branch.pushed is None or done.url not in (None, branch.url):
        kind = ArtifactKind.PULL_REQUEST if done.url else ArtifactKind.BRANCH
        add_artifact(
            tx, actor, branch.task_id, NewArtifact(kind=kind, title=branch.name, url=done.url)
        )
    branch = change_branch(tx, branch, pushed=head, url=done.url or branch.url)
    return Delivered(branch=show_branch(tx, branch), problem="" if branch.url else done.problem)


def _access(tx: Transaction, actor: Actor, branch_id: str) -> BranchRecord:
    for branch in branches_where(tx, branches.c.id == branch_id):
        if find_readable(tx, actor.member_id, branch.task_id):
            return branch
    raise NotFound("branch")


def _access_to_deliver(
    tx: Transaction, actor: Actor, branch_id: str, seen: str | None
) -> tuple[BranchRecord, str]:
    branch = _access(tx, actor, branch_id)
    access_to_write(tx, actor, branch.task_id)
    if load_machine(tx, branch.machine_id).owner_id != actor.member_id:
        raise Forbidden("owner_only", "Only the owner of its project can deliver a branch.")
    if branch.parent_id:  # It holds its parent's commits too, which its diff does not show.
        raise Conflict(
            "subtask_branch", "A subtask is merged into its parent once done. Deliver that one."
        )
    if not is_idle(tx, branch):
        raise Conflict("branch_busy", "A run or a merge is still changing it. Wait for that.")
    if branch.head is None or branch.head == branch.base:
        raise Conflict("nothing_to_deliver", "This branch has no changes yet.")
    if seen not in (None, branch.head):
        raise Conflict("branch_moved", "It has changed since you looked. Read its diff again.")
    return branch, branch.head
