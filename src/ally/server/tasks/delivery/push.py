"""Pushing a task's branch and opening its pull request, which only its owner can ask for."""

from ally.protocol.entries import ArtifactKind
from ally.protocol.errands.branches import PushBranch, Pushed
from ally.protocol.tasks import NewArtifact
from ally.protocol.workdirs import Delivered, NewPush
from ally.server.agents.errands.send import run_errand
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.callers import Caller
from ally.server.tasks.access import load_task
from ally.server.tasks.branches.plans import plan_of
from ally.server.tasks.branches.queries import load_branch, show_branch, worktree_of
from ally.server.tasks.branches.record import change_branch
from ally.server.tasks.delivery.access import access_to_deliver
from ally.server.tasks.progress import add_artifact


async def push_branch(caller: Caller, branch_id: str, new: NewPush) -> Delivered:
    def ask(tx: Transaction, actor: Actor) -> tuple[str, PushBranch]:
        branch, head = access_to_deliver(tx, actor, branch_id, new.head)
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
