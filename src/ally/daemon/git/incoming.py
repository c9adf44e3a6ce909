"""Merging others' commits into a task's branch: its remote's, its target, and awaited work."""

from dataclasses import dataclass

from ally.daemon.core.server_client import ServerClient
from ally.daemon.git.bundles import fetch_commits
from ally.daemon.git.comparison import marked_files
from ally.daemon.git.fetching import Cause, FetchFailure
from ally.daemon.git.merges import apply_change, merge, seeing_squashes
from ally.daemon.git.messages import about_files
from ally.daemon.git.moves import make_move, settle_move
from ally.daemon.git.remote_branch import fetch_destination, find_destination
from ally.daemon.git.saving import is_stopped, save
from ally.daemon.git.task_branch import Move, TaskBranch
from ally.protocol.errands.branches import BranchPlan, RemoteBranch, Source


@dataclass(frozen=True)
class Incoming:
    commit: str
    label: str  # For conflict markers.
    words: str  # For the merge's message.
    is_target: bool = False


async def bring_in(branch: TaskBranch, plan: BranchPlan, server: ServerClient) -> list[str]:
    """Merge in what the plan asks for. Return the files left to resolve, for the agent to be told.

    Nothing more is merged while any are.
    """
    if files := await branch.files():
        await settle_move(branch, files)
    wanted = await _pushed_by_others(branch, plan.remote) if plan.remote else []
    wanted += await _target(branch, plan, server) if plan.catch_up else []
    wanted += await awaited(branch, plan, server)
    left = await save(branch) if wanted or (files and await is_stopped(files)) else []
    left = left or await marked_files(branch, await branch.head())
    for each in wanted:
        left = left or await take_in(branch, each)
    with branch.editing_state() as state:
        state.told = left
    return left


async def awaited(branch: TaskBranch, plan: BranchPlan, server: ServerClient) -> list[Incoming]:
    """The work of the tasks that this one waits for, where the branch lacks it."""
    git, head = seeing_squashes(branch.git), await branch.head()
    return [
        await _from_task(branch, server, source, "earlier-task", "the task that this one waits for")
        for source in plan.after
        if not await git.contains(head, source.head)
    ]


async def take_in(branch: TaskBranch, incoming: Incoming) -> list[str]:
    """Merge a commit into a branch whose work is all committed. Return the files that conflict.

    They are left in the worktree. If it is not checked out, nothing changes.
    """
    name, head, theirs = branch.state.name, await branch.head(), incoming.commit
    message = f"Merge {incoming.words} into {name}"
    both = await merge(branch.committer, head, theirs, message, (name, incoming.label))
    with branch.editing_state() as state:
        state.catching_up = theirs if incoming.is_target else state.catching_up
        if not both.conflicts and both.result not in (head, theirs):
            state.worded.append(both.result)
    if not both.conflicts:
        await advance(branch, head, both.result)
    elif files := await branch.files():
        move = Move(
            old=head,
            new=both.result,
            head=head,
            merging=[theirs],
            message=message,
            conflicts=both.conflicts,
        )
        await make_move(branch, files, move)
    return both.conflicts


async def advance(branch: TaskBranch, head: str, new: str) -> None:
    """Move a branch whose work is all committed, and its files if it has any."""
    if new == head:
        return
    if files := await branch.files():
        await make_move(branch, files, Move(old=head, new=new, head=new))
    else:
        # Unlike `update-ref`, this refuses a branch that its owner has checked out.
        await branch.git("branch", "--force", "--no-track", branch.state.name, new)


def from_remote(commit: str) -> Incoming:
    return Incoming(commit, "pushed-by-others", "the commits that others have pushed")


async def _pushed_by_others(branch: TaskBranch, remote: RemoteBranch) -> list[Incoming]:
    where = await find_destination(branch, remote)
    theirs = await fetch_destination(branch, where) if where else None
    if isinstance(theirs, FetchFailure) and theirs.cause is not Cause.NO_BRANCH:
        branch.notes.append(f"Others' commits on its branch may be missing. {theirs}")
    if not isinstance(theirs, str):
        return []
    await follow_rewrite(branch, theirs)
    return [] if await branch.git.contains(await branch.head(), theirs) else [from_remote(theirs)]


async def follow_rewrite(branch: TaskBranch, theirs: str) -> bool:
    """If someone has rewritten the remote branch, go on from theirs, and say so.

    A merge would bring back what they took out. Work that was not pushed yet is made again on top,
    as one commit, with any conflicts marked in it.
    """
    git, before = branch.git, branch.state.remote_head
    old = before and await git.output_or_empty("merge-base", before, await branch.head())
    if is_rewritten := bool(old) and not await git.contains(theirs, old):
        if await save(branch):  # A merge is unresolved. Nothing is pushed until that is over.
            return True
        head, new = await branch.head(), theirs
        await git("update-ref", branch.remote_ref.replace("/remote/", "/rewritten/", 1), head)
        if changed := await git.changed(old, head):
            again = await apply_change(git, await git.tree_of(theirs), old, head)
            new = await branch.committer.commit(again.result, [theirs], about_files(changed))
        await advance(branch, head, new)
        with branch.editing_state() as state:
            state.provisional = [new] if changed else []
    with branch.editing_state() as state:
        state.remote_head = theirs
    return is_rewritten


async def _target(branch: TaskBranch, plan: BranchPlan, server: ServerClient) -> list[Incoming]:
    if plan.subtask:
        if not plan.parent:
            return []
        found = await _from_task(branch, server, plan.parent, "parent-task", "the parent task")
        return [Incoming(found.commit, found.label, found.words, is_target=True)]
    base = await branch.base()
    if failure := await base.fetch():
        branch.notes.append(f"The task is brought up to what this machine had already. {failure}")
    newest = await base.newest(branch.notes)
    return [Incoming(commit, name, name, is_target=True) for name, commit in newest.items()]


async def _from_task(
    branch: TaskBranch, server: ServerClient, source: Source, label: str, words: str
) -> Incoming:
    """Fetch another task's commits, and name them by their branch if this clone has it."""
    commit = await fetch_commits(server, await branch.base(), source)
    options = [f"--points-at={commit}", "--format=%(refname:lstrip=2)"]
    names = (await branch.git("for-each-ref", *options, "refs/heads/ally/")).split()
    return (
        Incoming(commit, names[0], names[0]) if len(names) == 1 else Incoming(commit, label, words)
    )
