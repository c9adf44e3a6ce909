"""The chores on a task's branch: making it ready, describing it, and merging other work into it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from ally.daemon.errands.interface import ErrandContext, ErrandRefused
from ally.daemon.git.bundles import fetch_commits, send_bundle
from ally.daemon.git.command import name_some
from ally.daemon.git.comparison import compare
from ally.daemon.git.incoming import advance
from ally.daemon.git.markers import files_with_markers
from ally.daemon.git.merges import Merge, merge
from ally.daemon.git.rewording import give_message
from ally.daemon.git.snapshots import unresolved_files
from ally.daemon.git.worktree import Worktree, locked_worktree
from ally.daemon.workdirs import resolve_workdir
from ally.protocol.errands.branches import (
    InspectBranch,
    Merged,
    MergeIntoBranch,
    PrepareBranch,
    Snapshot,
    Source,
    ToBranch,
    UpdateBranch,
)


async def prepare_branch(context: ErrandContext, request: PrepareBranch) -> Snapshot:
    async with open_worktree(context, request) as worktree:
        await worktree.begin(request.branch, context.server)
        await worktree.save()
        if request.message.strip():
            await give_message(worktree, request.message)
        if request.bundle:
            worktree.mark_shared(await worktree.head())
            await send_bundle(
                context.server, await worktree.base(), request.branch.id, worktree.ref
            )
        return await worktree.snapshot()


async def inspect_branch(context: ErrandContext, request: InspectBranch) -> Snapshot:
    async with open_worktree(context, request) as worktree:
        return await worktree.snapshot()


async def update_branch(context: ErrandContext, request: UpdateBranch) -> Snapshot:
    plan = request.branch.model_copy(update={"catch_up": True})
    async with open_worktree(context, request) as worktree:
        await worktree.begin(plan, context.server)
        await worktree.check_out()
        await worktree.bring_in(plan, context.server)
        return (await worktree.snapshot()).model_copy(update={"notes": worktree.notes})


async def merge_into_branch(context: ErrandContext, request: MergeIntoBranch) -> Merged:
    async with open_worktree(context, request) as worktree:
        await worktree.begin(request.branch, context.server)
        if await worktree.save():
            sentence = "That has conflicts of its own. Set this task done again once they are gone."
            raise ErrandRefused("merge_conflict", sentence)
        source, head = request.source, await worktree.head()
        await fetch_commits(context.server, await worktree.base(), source)
        both = await _merge_source(worktree, head, source)
        bases = [head, source.base] if source.base else [head]
        conflicts = both.conflicts or await files_with_markers(worktree.git, bases, both.result)
        if not conflicts:
            worktree.mark_shared(source.head)
            await advance(worktree, head, both.result)
            if source.base and both.result != head:
                with worktree.editing_state() as state:
                    state.base = state.floor = source.base
        return Merged(snapshot=await worktree.snapshot(), conflicts=conflicts)


async def _merge_source(worktree: Worktree, head: str, source: Source) -> Merge:
    if source.base and not await worktree.git.contains(head, source.head):
        work = await compare(worktree, head)
        if not (work.commits or await worktree.git.changed(work.before, work.after)):
            return Merge(source.head, [])  # With nothing of its own to keep, it is the other's.
    what = "the work from another clone" if source.base else "a subtask"
    message = f"Merge {what} into {worktree.state.name}"
    return await merge(worktree.committer, head, source.head, message)


@asynccontextmanager
async def open_worktree(context: ErrandContext, request: ToBranch[Any]) -> AsyncIterator[Worktree]:
    workdir = await asyncio.to_thread(resolve_workdir, context.home, request.workdir)
    async with locked_worktree(workdir) as worktree:
        worktree.remember(request.branch)
        yield worktree


async def check_deliverable(worktree: Worktree, head: str) -> None:
    """Refuse to merge or push a branch that has moved from `head`, or has unresolved conflicts."""
    if await worktree.head() != head:
        raise ErrandRefused(
            "branch_moved",
            "The branch has changed on its machine since its last run. Deliver it with git, or "
            "have its agent run once more.",
        )
    refuse_markers(await unresolved_files(worktree, head))


def refuse_markers(names: list[str]) -> None:
    if names:
        raise ErrandRefused(
            "merge_conflict",
            f"It has unresolved conflicts in: {name_some(names)}. Nothing was delivered. Have its "
            "agent resolve them. If a file is meant to hold conflict markers, give it "
            "`conflict-marker-size=32` in .gitattributes.",
        )
