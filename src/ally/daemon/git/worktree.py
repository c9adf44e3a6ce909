"""One task's branch and worktree. Every step here can be cut short, and taken again."""

import asyncio
import os
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

from ally.daemon.core.folders import Folder, remove_tree
from ally.daemon.core.server_client import ServerClient
from ally.daemon.core.state_files import StoredModel, read_state
from ally.daemon.git.base_branch import BaseBranch, find_base
from ally.daemon.git.bundles import fetch_commits
from ally.daemon.git.command import Git, lock_on
from ally.daemon.git.commits import commit, files_with_conflict_markers, merge
from ally.daemon.git.diffs import diff_between
from ally.daemon.git.worktree_files import WorktreeFiles, find_files
from ally.daemon.projects.settings import WorktreeSettings, read_project_settings
from ally.daemon.workdirs.interface import Workdir, WorkdirRefused, WorktreePaths
from ally.errors import AllyError
from ally.home import make_private_folder, write_private_file
from ally.protocol.errands import BranchPlan, Snapshot


class WorktreeState(StoredModel):
    name: str = ""
    subject: str = ""
    into: str = ""  # The base branch, as it was when the task began.
    base: str = ""
    catching_up: str = ""  # The commit that is the base once it has been merged in.
    set_up: bool = False
    in_flux: bool = False  # Its files are being made or removed, and so hold no work.


class Worktree:
    def __init__(self, workdir: Workdir, paths: WorktreePaths) -> None:
        self.folder = workdir.folder
        self.paths = paths
        self.git = Git(paths.checkout)
        self.state = read_state(paths.record, WorktreeState)
        self.notes: list[str] = []  # For the person who reads the run, such as why a fetch failed.

    @property
    def ref(self) -> str:
        return f"refs/heads/{self.state.name}"

    @property
    def closed_ref(self) -> str:
        """The ref that keeps the branch after clean-up, in case its task is reopened."""
        return f"refs/ally/closed/{self.state.name.removeprefix('ally/')}"

    @property
    def settings(self) -> WorktreeSettings:
        """The `[worktrees]` settings, from the owner's `ally.toml`.

        The worktree's own copy of the file is the agent's to change.
        """
        return read_project_settings(Folder(self.paths.project)).worktrees

    @contextmanager
    def editing_state(self) -> Iterator[WorktreeState]:
        """Yield a copy of the state to change, and store it if it has changed."""
        yield (state := self.state.model_copy())
        if state != self.state:
            write_private_file(self.paths.record, state.model_dump_json(indent=2))
            self.state = state

    async def base(self) -> BaseBranch:
        return await find_base(self.git, self.settings.base or self.state.into)

    async def head(self) -> str:
        if found := await self.git.find(self.ref) or await self.git.find(self.closed_ref):
            return found
        raise WorkdirRefused(f"The branch {self.state.name} is gone from {self.paths.checkout}.")

    async def begin(self, plan: BranchPlan, server: ServerClient) -> None:
        """Create the branch, unless it exists. One that its owner has deleted starts afresh."""
        with self.editing_state() as state:
            state.name = plan.name
            state.subject = plan.subject
        head = await self.git.find(self.ref)
        if not (head and self.state.base):
            head = head or await self.git.find(self.closed_ref)
            if not (head and self.state.base):
                base = await self.base()
                origin = plan.origin
                start = await (fetch_commits(server, base, origin) if origin else base.newest())
                start = await self.git("merge-base", start, head) if head else start
                with self.editing_state() as state:
                    state.into = base.name
                    state.base = start
                    state.catching_up = ""
            await self.git("update-ref", self.ref, head or self.state.base)

    async def files(self) -> WorktreeFiles | None:
        """The worktree's files, or None if it is not checked out."""
        root = self.paths.root
        if self.state.in_flux or not any(names for _, _, names in os.walk(root)):
            return None
        if files := await find_files(self.paths):
            return files
        raise WorkdirRefused(f"{root} is no longer a worktree of the project. Move it away.")

    async def check_out(self) -> WorktreeFiles:
        if (files := await self.files()) is None:
            await self.remove_files()
            await self.git("update-ref", self.ref, await self.head())
            make_private_folder(self.paths.root.parent)
            async with lock_on(self.paths.checkout):
                await self.git("worktree", "add", "--quiet", str(self.paths.root), self.state.name)
            with self.editing_state() as state:
                state.in_flux = False
            files = await find_files(self.paths)
            assert files
        await asyncio.to_thread(files.repair_git_file)
        Folder(self.paths.root, private=False).make(str(self.folder.relative_to(self.paths.root)))
        return files

    async def remove_files(self) -> None:
        with self.editing_state() as state:
            state.in_flux = True
            state.set_up = False
        await asyncio.to_thread(remove_tree, self.paths.root)
        async with lock_on(self.paths.checkout):
            if listed := await find_files(self.paths):
                await asyncio.to_thread(remove_tree, listed.own)

    async def save(self, *, may_end_merge: bool = False) -> list[str]:
        """Commit the files as they stand.

        While a merge is unresolved, nothing is committed, and the files with conflict markers are
        returned. Not every conflict has markers, so only a run that has been told of them may end a
        merge.
        """
        if (files := await self.files()) is None:
            return []
        git, tree = files.git, await files.stage()
        head, merging = await self.head(), await git.find("MERGE_HEAD")
        if merging and (
            (marked := await files_with_conflict_markers(git, head, tree)) or not may_end_merge
        ):
            return marked
        # An agent with full permission may have committed, even on another branch.
        tips = dict.fromkeys(filter(None, [head, await git.find("HEAD"), merging]))
        apart = (await git("merge-base", "--independent", *tips)).split() if len(tips) > 1 else tips
        parents = [tip for tip in tips if tip in apart]
        unchanged = len(parents) == 1 and tree == await git("rev-parse", f"{parents[0]}^{{tree}}")
        saved = parents[0] if unchanged else await commit(git, tree, parents, self.state.subject)
        await git("update-ref", self.ref, saved)
        await git("symbolic-ref", "HEAD", self.ref)
        (files.own / "MERGE_HEAD").unlink(missing_ok=True)
        return []

    async def bring_in(self, plan: BranchPlan, server: ServerClient) -> list[str]:
        """Merge in what the plan asks for, before a turn. Return the files left to resolve."""
        if not (plan.catch_up and plan.origin):
            return []
        theirs = await fetch_commits(server, await self.base(), plan.origin)
        return await self._catch_up(await self.check_out(), theirs)

    async def _catch_up(self, files: WorktreeFiles, theirs: str) -> list[str]:
        """Merge the parent's commits in. Return the files whose conflicts are left to resolve."""
        marked, head = await self.save(), await self.head()
        if merging := await files.git.find("MERGE_HEAD"):
            return marked or (await merge(self.git, head, merging, "")).conflicts
        with self.editing_state() as state:
            state.catching_up = theirs
        both = await merge(self.git, head, theirs, "Catch up with the parent task")
        await files.move(head, both.result)
        await files.git(
            "update-ref", *(("MERGE_HEAD", theirs) if both.conflicts else (self.ref, both.result))
        )
        return both.conflicts or await files_with_conflict_markers(self.git, theirs, both.result)

    async def snapshot(self) -> Snapshot:
        """The branch's base, head and diff, for the server.

        The base moves only once a catch-up has no markers left, since the server takes a new base
        to mean that its conflict is resolved.
        """
        head, theirs = await self.head(), self.state.catching_up
        merged = theirs and await self.git.contains(head, theirs)
        if merged and not await files_with_conflict_markers(self.git, theirs, head):
            with self.editing_state() as state:
                state.base = theirs
                state.catching_up = ""
        base = self.state.base
        return Snapshot(base=base, head=head, diff=await diff_between(self.git, base, head))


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
