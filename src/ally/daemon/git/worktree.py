"""One task's branch and worktree. Every step here can be cut short, and taken again."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

from ally.daemon.core.folders import Folder, remove_tree
from ally.daemon.core.server_client import ServerClient
from ally.daemon.git import incoming, saving, snapshots
from ally.daemon.git.base_branch import BaseBranch
from ally.daemon.git.bundles import fetch_commits
from ally.daemon.git.command import lock_on
from ally.daemon.git.merges import merge
from ally.daemon.git.remote_branch import find_start
from ally.daemon.git.task_branch import TaskBranch
from ally.daemon.git.worktree_files import WorktreeFiles, find_files
from ally.daemon.workdirs.interface import Workdir, WorkdirRefused
from ally.errors import AllyError
from ally.home import make_private_folder
from ally.protocol.errands.branches import BranchPlan, Snapshot


class Worktree(TaskBranch):
    async def begin(self, plan: BranchPlan, server: ServerClient) -> None:
        """Create the branch, unless it exists. One that its owner has deleted starts afresh."""
        self.remember(plan)
        if await self.git.find(self.ref) and self.state.base:
            return
        head = await self.find_head()
        if not (head and self.state.base):
            await self._choose_start(plan, server, head)
        await self.git("update-ref", self.ref, head or self.state.seen)
        if not (head or await self.files()):
            # What conflicts is left for the first run, which can be told.
            for each in await incoming.awaited(self, plan, server):
                await incoming.take_in(self, each)

    async def check_out(self) -> WorktreeFiles:
        if (files := await self.files()) is None:
            await self.remove_files()
            await self.git("update-ref", self.ref, await self.head())
            make_private_folder(self.paths.root.parent)
            async with lock_on(self.paths.checkout):
                where = str(self.paths.root), self.state.name
                await self.git("worktree", "add", "--quiet", "--no-checkout", *where)
            files = await find_files(self.paths)
            assert files
            await files.git("read-tree", "--reset", "-u", "HEAD")
            with self.editing_state() as state:
                state.in_flux = False
        await asyncio.to_thread(files.repair_git_file)
        Folder(self.paths.root, private=False).make(str(self.folder.relative_to(self.paths.root)))
        return files

    async def remove_files(self) -> None:
        with self.editing_state() as state:
            state.in_flux = True
            state.set_up = False
            state.move, state.unresolved, state.told = None, [], []
        await asyncio.to_thread(remove_tree, self.paths.root)
        async with lock_on(self.paths.checkout):
            for root in {self.paths.root, self.paths.former_root or self.paths.root}:
                if listed := await find_files(replace(self.paths, root=root)):
                    await asyncio.to_thread(remove_tree, listed.own)

    async def bring_in(self, plan: BranchPlan, server: ServerClient) -> list[str]:
        """Merge in what the plan asks for, before a turn. Return the files left to resolve."""
        with self.editing_state() as state:
            self.notes, state.notes = state.notes, []
        return await incoming.bring_in(self, plan, server)

    async def save(self, *, may_end_merge: bool = False) -> list[str]:
        """Commit the files as they stand, or return those that are unresolved."""
        return await saving.save(self, may_end_merge=may_end_merge)

    async def snapshot(self) -> Snapshot:
        return await snapshots.take_snapshot(self)

    async def _choose_start(self, plan: BranchPlan, server: ServerClient, head: str) -> None:
        base, origin = await self.base(), plan.origin
        start = await (fetch_commits(server, base, origin) if origin else self._newest(base))
        existing = ""
        if plan.start and not (origin or head):
            existing = await find_start(self, plan.start)
            await self.git("update-ref", "-d", self.remote_ref)  # It may be pushed elsewhere.
        start = await self.git("merge-base", start, head or existing) if head or existing else start
        with self.editing_state() as state:
            state.into = base.name
            state.seen = existing or start
            state.notes = self.notes[:]
            state.base = (origin and origin.base) or start
            state.floor = state.base if origin else ""
            state.catching_up = state.message = ""
            state.had_work, state.provisional, state.worded = False, [], []
        self.mark_shared(existing or start)

    async def _newest(self, base: BaseBranch) -> str:
        await base.fetch_to_start(self.notes, chosen=bool(self.settings.base))
        (_, start), *others = (await base.newest(self.notes)).items()
        for name, commit in others:
            both = await merge(self.committer, start, commit, f"Merge {name} into {base.name}")
            start = both.result
        return start


@asynccontextmanager
async def locked_worktree(workdir: Workdir) -> AsyncIterator[Worktree]:
    """Lock a worktree for the block.

    An errand outlives its socket, so its repeat on the next one may find it still at work.
    """
    if workdir.worktree is None:
        raise WorkdirRefused("Only a worktree has a branch.")
    async with lock_on(workdir.worktree.root):
        try:
            yield Worktree(workdir, workdir.worktree)
        except (AllyError, OSError) as error:
            raise WorkdirRefused(str(error)) from error
