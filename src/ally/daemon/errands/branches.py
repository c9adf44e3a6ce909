"""The chores on a task's branch: making it ready, merging a subtask in, and cleaning up."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from ally.daemon.errands.interface import ErrandContext, ErrandRefused
from ally.daemon.git.bundles import fetch_commits, send_bundle
from ally.daemon.git.command import readable
from ally.daemon.git.commits import files_with_conflict_markers, merge
from ally.daemon.git.worktree import Worktree, locked_worktree
from ally.daemon.git.worktree_files import WorktreeFiles
from ally.daemon.workdirs import resolve_workdir
from ally.protocol.errands import (
    CleanBranch,
    Cleaned,
    Merged,
    MergeIntoBranch,
    PrepareBranch,
    Snapshot,
    ToBranch,
)

MOST_NAMED = 10


async def prepare_branch(context: ErrandContext, request: PrepareBranch) -> Snapshot:
    async with open_worktree(context, request) as worktree:
        await worktree.begin(request.branch, context.server)
        await worktree.save()
        if request.bundle:
            await send_bundle(
                context.server, await worktree.base(), request.branch.id, worktree.ref
            )
        return await worktree.snapshot()


async def merge_into_branch(context: ErrandContext, request: MergeIntoBranch) -> Merged:
    async with open_worktree(context, request) as worktree:
        await worktree.begin(request.branch, context.server)
        await worktree.save()
        git, head, files = worktree.git, await worktree.head(), await worktree.files()
        if files and await files.git.find("MERGE_HEAD"):
            sentence = "That has conflicts of its own. Set this task done again once they are gone."
            raise ErrandRefused("merge_conflict", sentence)
        theirs = await fetch_commits(context.server, await worktree.base(), request.source)
        both = await merge(git, head, theirs, f"Merge a subtask of: {request.branch.subject}")
        conflicts = both.conflicts or await files_with_conflict_markers(git, head, both.result)
        if files and not conflicts:
            await files.move(head, both.result)
            await git("update-ref", worktree.ref, both.result, head)
        elif not conflicts:
            await git.advance(worktree.ref, both.result)
        return Merged(snapshot=await worktree.snapshot(), conflicts=conflicts)


async def clean_branch(context: ErrandContext, request: CleanBranch) -> Cleaned:
    async with open_worktree(context, request) as worktree:
        git, name = worktree.git, request.branch.name
        head = await git.find(worktree.ref)
        if (files := await worktree.files()) and (work := await _loose_work(files, head)):
            return Cleaned(kept=f"Its worktree has work that is not committed: {name_some(work)}.")
        await worktree.remove_files()
        if not head:
            return Cleaned()
        safe = (worktree.state.base, request.merged, (await worktree.base()).ref)
        if not any([await git.contains(each, head) for each in safe if each]):
            return Cleaned(kept=f"The branch {name} has commits that are not merged.")
        await git("update-ref", worktree.closed_ref, head)
        deleted = await git.succeeds("branch", "--delete", "--force", name)
        return Cleaned(kept="" if deleted else f"The branch {name} is checked out.")


@asynccontextmanager
async def open_worktree(context: ErrandContext, request: ToBranch[Any]) -> AsyncIterator[Worktree]:
    workdir = await asyncio.to_thread(resolve_workdir, context.home, request.workdir)
    async with locked_worktree(workdir) as worktree:
        with worktree.editing_state() as state:
            state.name = request.branch.name
        yield worktree


async def check_deliverable(worktree: Worktree, head: str) -> None:
    """Refuse to merge or push a branch that has moved from `head`, or has unresolved conflicts."""
    if await worktree.head() != head:
        raise ErrandRefused(
            "branch_moved",
            "The branch has changed on its machine since its last run. Deliver it with git, or "
            "have its agent run once more.",
        )
    if conflicts := await files_with_conflict_markers(worktree.git, worktree.state.base, head):
        sentence = f"It has unresolved conflicts in: {name_some(conflicts)}."
        raise ErrandRefused("merge_conflict", sentence)


def name_some(names: list[str]) -> str:
    more = f", and {len(names) - MOST_NAMED} more" if len(names) > MOST_NAMED else ""
    return ", ".join(map(readable, names[:MOST_NAMED])) + more


async def _loose_work(files: WorktreeFiles, head: str) -> list[str]:
    git, tree = files.git, await files.stage()
    if await git.find("HEAD") != head or not head:
        return ["it has left its branch"]
    changed = await git.names("diff-tree", "-r", "--name-only", head, tree)
    return changed + await files.nested_repositories()
