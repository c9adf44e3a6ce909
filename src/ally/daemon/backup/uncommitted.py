"""Carrying the uncommitted work in tasks' worktrees through a backup, as commits on no branch."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from ally.daemon.backup.branches import keep_beside
from ally.daemon.git.command import Git, GitFailed
from ally.daemon.git.commits import Committer, throwaway
from ally.daemon.git.saving import is_stopped
from ally.daemon.git.task_branch import TaskBranch

# A draft's ref ends in its branch's name. One with conflicts is never put on that branch.
_DRAFTS = "refs/ally/drafts/"
_PLAIN, _UNRESOLVED = f"{_DRAFTS}plain/", f"{_DRAFTS}unresolved/"
_MESSAGE = "Keep the work that was uncommitted at the backup"


@asynccontextmanager
async def holding_drafts(git: Git) -> AsyncIterator[None]:
    """A repository has drafts only within this block, unless the backup is killed."""
    await _drop_drafts(git)
    try:
        yield
    finally:
        await _drop_drafts(git)


async def add_draft(branch: TaskBranch) -> None:
    """Commit a worktree's files as they stand. It stays as it is, since a run may be under way."""
    if (files := await branch.files()) is None:
        return
    head, tree = await branch.head(), await files.peek()
    if tree != await branch.git.tree_of(head):
        kind = _UNRESOLVED if branch.state.move or await is_stopped(files) else _PLAIN
        draft = await throwaway(branch.git, tree, [head])
        await branch.git("update-ref", kind + branch.state.name, draft)


async def put_drafts_back(git: Git) -> list[str]:
    """Commit each draft on its branch, or else beside it. Return what the owner should know."""
    notes = [await _put_back(git, ref) for ref in await _drafts(git)]
    await _drop_drafts(git)
    return notes


async def _put_back(git: Git, draft: str) -> str:
    name = draft.removeprefix(_PLAIN).removeprefix(_UNRESOLVED)
    ref, parent = f"refs/heads/{name}", await git.find(f"{draft}^")
    if draft.startswith(_PLAIN) and await git.find(ref) == parent:
        with suppress(GitFailed):  # It cannot be signed here, or the branch is checked out.
            commit = await Committer(git).commit(await git.tree_of(draft), [parent], _MESSAGE)
            await git.advance(ref, commit)
            return f"The uncommitted work of {name} is now a commit there."
    return f"The uncommitted work of {name} is on {await keep_beside(git, name, draft)}."


async def _drafts(git: Git) -> list[str]:
    return (await git("for-each-ref", "--format=%(refname)", _DRAFTS)).splitlines()


async def _drop_drafts(git: Git) -> None:
    for ref in await _drafts(git):
        await git("update-ref", "-d", ref)
