"""Pushing a task's branch and opening its pull request: for a person, or as its owner allows."""

from ally.protocol.base import Problem
from ally.protocol.entries import Action, ArtifactKind, Status
from ally.protocol.errands.branches import PushBranch, Pushed
from ally.protocol.forges import PullState
from ally.protocol.messages import Outsider
from ally.protocol.tasks import NewArtifact
from ally.protocol.workdirs import Delivered, NewPush
from ally.server.agents.errands.send import run_errand
from ally.server.core.errors import Conflict
from ally.server.core.facts import BranchFreed
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.callers import Caller
from ally.server.tasks.access import load_task
from ally.server.tasks.branches.plans import plan_of
from ally.server.tasks.branches.queries import (
    continued_by,
    load_branch,
    owner_of,
    show_branch,
    worktree_of,
)
from ally.server.tasks.branches.record import change_branch
from ally.server.tasks.branches.tables import BranchRecord
from ally.server.tasks.delivery.access import (
    APPROVE_SETTINGS,
    SET_FIXES,
    access_to_deliver,
    check_is_owner,
)
from ally.server.tasks.delivery.merged import as_actor
from ally.server.tasks.delivery.pull_record import change_pull, hold_up, pull_for
from ally.server.tasks.delivery.pull_text import text_for_pull
from ally.server.tasks.delivery.send_back import MOST_FILES, THE_FORGE, return_to, send_back
from ally.server.tasks.delivery.work import record_snapshot
from ally.server.tasks.progress import record_artifact
from ally.server.tasks.pulls.queries import find_pull, forge_of, pushes_fixes
from ally.server.tasks.pulls.tables import PASSING, Rounds
from ally.server.tasks.record import add_own_entry, entry_for

_UNAPPROVED = Problem(
    code="push_unapproved",
    message="Its push needs lines of ally.toml that you have not approved. Push it yourself.",
)


async def push_branch(caller: Caller, branch_id: str, new: NewPush) -> Delivered:
    def ask(tx: Transaction, actor: Actor) -> tuple[str, PushBranch]:
        branch, head = access_to_deliver(tx, actor, branch_id, new.head)
        if new.approve:
            check_is_owner(tx, actor, branch, APPROVE_SETTINGS)
        if new.push_fixes is not None:
            check_is_owner(tx, actor, branch, SET_FIXES)
        how = {"approve": new.approve, "for_maintainers": actor.member_id != owner_of(tx, branch)}
        return branch.machine_id, push_request(tx, branch, head).model_copy(update=how)

    pushed = await run_errand(caller, *await caller.read(ask))
    done = await caller.write(_take_push, branch_id, new, pushed)
    if not (pushed.head or pushed.unapproved):  # Raised here, so that its record is not undone.
        raise _overtaken(done.branch.conflicts)
    return done


def _overtaken(conflicts: list[str]) -> Conflict:
    if not conflicts:
        sentence = "Someone has rewritten its branch, and the task now goes on from theirs."
        return Conflict("branch_moved", f"{sentence} Read its diff again, and push what is left.")
    return Conflict(
        "merge_conflict",
        f"Others' commits on its branch conflict in: {', '.join(conflicts[:MOST_FILES])}. Nothing "
        "was pushed. Push again once that is resolved, which its agent has been asked to do.",
    )


def push_request(tx: Transaction, branch: BranchRecord, head: str) -> PushBranch:
    task, pull = load_task(tx, branch.task_id), find_pull(tx, branch.id)
    return PushBranch(
        workdir=worktree_of(tx, branch),
        branch=plan_of(tx, branch).model_copy(update={"subject": task.title}),
        head=head,
        text=text_for_pull(tx, task, branch),
        has_pull=pull is not None and pull.is_open,
    )


def may_push_unasked(tx: Transaction, branch: BranchRecord) -> bool:
    """Whether its owner lets a branch's work go to its pull request, or into a first one."""
    pull, forge = find_pull(tx, branch.id), forge_of(tx, branch.project_id)
    if load_task(tx, branch.task_id).status is Status.CANCELLED or not branch.has_unmerged_work:
        return False
    if pull and pull.state:
        return pull.is_open and pushes_fixes(pull, forge)
    if pull and branch.pushed == branch.head:
        return True  # Only its pull request is still to be opened.
    return forge.policy.open_pull_requests and continued_by(tx, branch) is None


def take_unasked_push(tx: Transaction, branch: BranchRecord, done: Pushed) -> None:
    if done.head and done.head != branch.pushed:
        add_own_entry(tx, entry_for(load_task(tx, branch.task_id), Action.PUSHED, commit=done.head))
    _record(tx, branch, done, owner_of(tx, branch), THE_FORGE)
    if problem := _UNAPPROVED if done.unapproved else done.problem:
        hold_up(tx, pull_for(tx, branch), problem)


def _take_push(
    tx: Transaction, actor: Actor, branch_id: str, new: NewPush, done: Pushed
) -> Delivered:
    branch = _record(tx, load_branch(tx, branch_id), done, actor.member_id)
    if done.problem and done.problem.code in PASSING:
        change_pull(tx, pull_for(tx, branch), problem=done.problem)  # It is opened later.
    if done.head and (pull := find_pull(tx, branch.id)):
        answer = pull.push_fixes if new.push_fixes is None else new.push_fixes
        change_pull(tx, pull, push_fixes=answer, rounds=Rounds())
    tx.record(BranchFreed(branch.task_id))
    problem = done.problem.message if done.problem and not branch.url else ""
    return Delivered(branch=show_branch(tx, branch), unapproved=done.unapproved, problem=problem)


def _record(
    tx: Transaction, before: BranchRecord, done: Pushed, person_id: str, by: Outsider | None = None
) -> BranchRecord:
    if done.head:
        _attach(tx, before, done.url, person_id)
        _note_on_pull(tx, before, done)
        change_branch(tx, before, pushed=done.head, url=done.url or before.url)
    if snapshot := done.snapshot:
        if snapshot.conflicts and not done.head:
            task = load_task(tx, before.task_id)
            entry = entry_for(task, Action.MERGE_CONFLICT, files=snapshot.conflicts[:MOST_FILES])
            send_back(tx, before, entry, return_to(tx, before, person_id), by)
        record_snapshot(tx, load_branch(tx, before.id), snapshot)
    return load_branch(tx, before.id)


def _attach(tx: Transaction, branch: BranchRecord, url: str | None, person_id: str) -> None:
    if branch.pushed is None or url not in (None, branch.url):
        kind = ArtifactKind.PULL_REQUEST if url else ArtifactKind.BRANCH
        new = NewArtifact(kind=kind, title=branch.name, url=url)
        record_artifact(tx, as_actor(tx, person_id), load_task(tx, branch.task_id), new, ())


def _note_on_pull(tx: Transaction, branch: BranchRecord, done: Pushed) -> None:
    pull = pull_for(tx, branch) if done.number else find_pull(tx, branch.id)
    if pull and done.number and not (pull.is_open and pull.number == done.number):
        opened = change_pull(tx, pull, number=done.number, url=done.url, state=PullState.OPEN)
        change_pull(tx, opened, seen=None, approved=None, outdated=(), problem=None)
    elif pull:
        earlier = {branch.pushed, pull.seen.head if pull.seen else None}
        outdated = tuple(sorted(each for each in earlier if each and each != done.head))
        is_over = pull.state in (None, PullState.OPEN) and not done.problem
        change_pull(tx, pull, outdated=outdated, problem=None if is_over else pull.problem)
