"""One task's branch and worktree. Every step here can be cut short, and taken again."""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from ally.daemon.core.folders import Folder, remove_tree
from ally.daemon.core.server_client import RunClient
from ally.daemon.core.state_files import Record, read_record
from ally.daemon.git.base_branch import Base, find_base
from ally.daemon.git.bundles import obtain
from ally.daemon.git.command import Git, lock_on
from ally.daemon.git.commits import commit, marked_files, merge
from ally.daemon.git.diffs import diff_between
from ally.daemon.git.worktree_files import Files, find_files
from ally.daemon.projects.settings import WorktreeSettings, read_project_settings
from ally.daemon.workdirs.interface import Tree, Workdir, WorkdirRefused
from ally.errors import AllyError
from ally.home import make_private_folder, write_private_file
from ally.protocol.errands import BranchPlan, Snapshot


class Notes(Record):
    name: str = ""
    subject: str = ""
    into: str = ""  # The base branch, as it was when the task began.
    base: str = ""
    catching_up: str = ""  # The commit that is the base once it has been merged in.
    set_up: bool = False
    in_flux: bool = False  # Its files are being made or removed, and so hold no work.


class Worktree:
    def __init__(self, workdir: Workdir, tree: Tree) -> None:
        self.folder = workdir.folder
        self.tree = tree
        self.git = Git(tree.checkout)
        self.notes = read_record(tree.record, Notes)

    @property
    def ref(self) -> str:
        return f"refs/heads/{self.notes.name}"

    @property
    def shelf(self) -> str:
        """Where a branch waits after clean-up, in case its task is reopened."""
        return f"refs/ally/closed/{self.notes.name.removeprefix('ally/')}"

    @property
    def settings(self) -> WorktreeSettings:
        """The owner's. The worktree's own copy of the file is the agent's to change."""
        return read_project_settings(Folder(self.tree.project)).worktrees

    def note(self, **changes: object) -> None:
        if (notes := self.notes.model_copy(update=changes)) != self.notes:
            write_private_file(self.tree.record, notes.model_dump_json(indent=2))
            self.notes = notes

    async def base(self) -> Base:
        return await find_base(self.git, self.settings.base or self.notes.into)

    async def head(self) -> str:
        if found := await self.git.find(self.ref) or await self.git.find(self.shelf):
            return found
        raise WorkdirRefused(f"The branch {self.notes.name} is gone from {self.tree.checkout}.")

    async def begin(self, plan: BranchPlan, server: RunClient) -> None:
        """Make sure of the branch. One that its owner has deleted starts afresh."""
        self.note(name=plan.name, subject=plan.subject)
        head = await self.git.find(self.ref)
        if not (head and self.notes.base):
            head = head or await self.git.find(self.shelf)
            if not (head and self.notes.base):
                base = await self.base()
                origin = plan.origin
                start = await (obtain(server, base, origin) if origin else base.newest())
                start = await self.git("merge-base", start, head) if head else start
                self.note(into=base.name, base=start, catching_up="")
            await self.git("update-ref", self.ref, head or self.notes.base)

    async def files(self) -> Files | None:
        """None unless it is checked out."""
        root = self.tree.root
        if self.notes.in_flux or not any(names for _, _, names in os.walk(root)):
            return None
        if files := await find_files(self.tree):
            return files
        raise WorkdirRefused(f"{root} is no longer a worktree of the project. Move it away.")

    async def check_out(self) -> Files:
        if (files := await self.files()) is None:
            await self.remove_files()
            await self.git("update-ref", self.ref, await self.head())
            make_private_folder(self.tree.root.parent)
            async with lock_on(self.tree.checkout):
                await self.git("worktree", "add", "--quiet", str(self.tree.root), self.notes.name)
            self.note(in_flux=False)
            files = await find_files(self.tree)
            assert files
        await asyncio.to_thread(files.point_home)
        Folder(self.tree.root, private=False).make(str(self.folder.relative_to(self.tree.root)))
        return files

    async def remove_files(self) -> None:
        self.note(in_flux=True, set_up=False)
        await asyncio.to_thread(remove_tree, self.tree.root)
        async with lock_on(self.tree.checkout):
            if listed := await find_files(self.tree):
                await asyncio.to_thread(remove_tree, listed.own)

    async def save(self, *, may_end_merge: bool = False) -> list[str]:
        """Commit the files as they stand, unless a merge is open. Then return what is marked.

        Not every conflict has markers, so only a run that has been told of them ends a merge.
        """
        if (files := await self.files()) is None:
            return []
        git, tree = files.git, await files.stage()
        head, merging = await self.head(), await git.find("MERGE_HEAD")
        if merging and ((marked := await marked_files(git, head, tree)) or not may_end_merge):
            return marked
        # An agent with full permission may have committed, even on another branch.
        tips = dict.fromkeys(filter(None, [head, await git.find("HEAD"), merging]))
        apart = (await git("merge-base", "--independent", *tips)).split() if len(tips) > 1 else tips
        parents = [tip for tip in tips if tip in apart]
        unchanged = len(parents) == 1 and tree == await git("rev-parse", f"{parents[0]}^{{tree}}")
        saved = parents[0] if unchanged else await commit(git, tree, parents, self.notes.subject)
        await git("update-ref", self.ref, saved)
        await git("symbolic-ref", "HEAD", self.ref)
        (files.own / "MERGE_HEAD").unlink(missing_ok=True)
        return []

    async def catch_up(self, files: Files, theirs: str) -> list[str]:
        """Merge the parent's commits in. Return the files whose conflicts are left to resolve."""
        marked, head = await self.save(), await self.head()
        if merging := await files.git.find("MERGE_HEAD"):
            return marked or (await merge(self.git, head, merging, "")).conflicts
        self.note(catching_up=theirs)
        both = await merge(self.git, head, theirs, "Catch up with the parent task")
        await files.move(head, both.result)
        await files.git(
            "update-ref", *(("MERGE_HEAD", theirs) if both.conflicts else (self.ref, both.result))
        )
        return both.conflicts or await marked_files(self.git, theirs, both.result)

    async def snapshot(self) -> Snapshot:
        """The server takes a new base to mean that a conflict is resolved."""
        head, theirs = await self.head(), self.notes.catching_up
        merged = theirs and await self.git.contains(head, theirs)
        if merged and not await marked_files(self.git, theirs, head):
            self.note(base=theirs, catching_up="")
        base = self.notes.base
        return Snapshot(base=base, head=head, diff=await diff_between(self.git, base, head))


@asynccontextmanager
async def holding(workdir: Workdir) -> AsyncIterator[Worktree]:
    """An errand outlives its socket, so its repeat on the next one may find it still at work."""
    if workdir.tree is None:
        raise WorkdirRefused("Only a worktree has a branch.")
    async with lock_on(workdir.tree.root):
        try:
            yield Worktree(workdir, workdir.tree)
        except (AllyError, OSError) as error:
            raise WorkdirRefused(str(error)) from error
