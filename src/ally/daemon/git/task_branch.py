"""A task's branch, and what the daemon remembers of it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import Field

from ally.daemon.core.folders import FileRefused, Folder
from ally.daemon.core.state_files import StoredModel, read_state
from ally.daemon.git.base_branch import BaseBranch, find_base
from ally.daemon.git.command import Git
from ally.daemon.git.commits import Committer
from ally.daemon.git.worktree_files import WorktreeFiles, find_files
from ally.daemon.projects.settings import WorktreeSettings, read_project_settings
from ally.daemon.workdirs.interface import Workdir, WorkdirRefused, WorktreePaths
from ally.home import write_private_file
from ally.protocol.errands.branches import BranchPlan

MOST_SHARED = 20


class Move(StoredModel):
    """A change of the worktree's files from one tree to another, and what follows from it."""

    old: str
    new: str
    head: str  # Where the branch is afterwards.
    merging: list[str] = Field([])  # The commits that are then still being merged in.
    message: str = ""  # For that merge.
    conflicts: list[str] = Field([])
    files_moved: bool = False


class WorktreeState(StoredModel):
    # From the latest plan, since work is also committed after a crash, with no plan at hand.
    name: str = ""
    subject: str = ""
    agent: str = ""
    subtask: bool = False
    parent: str = ""
    after: list[str] = Field([])
    merged: str = ""

    into: str = ""  # The base branch, as it was when the task began.
    base: str = ""
    catching_up: str = ""  # The commit that is the base once it has been merged in.
    floor: str = ""  # If it began at another branch: nothing up to this is the task's own work.
    seen: str = ""  # Its head, when it was last described.
    had_work: bool | None = None  # None if an earlier release made the branch.
    notes: list[str] = Field([])  # On how it was made, for its first run to show.

    set_up: bool = False
    in_flux: bool = False  # Its files are being made or removed, and so hold no work.
    move: Move | None = None
    unresolved: list[str] = Field([])
    told: list[str] = Field([])  # The unresolved files that the agent has been told of.

    provisional: list[str] = Field([])  # Ally's commits that still wait for the agent's message.
    worded: list[str] = Field([])  # Ally's other commits.
    shared: list[str] = Field([])  # Heads that others may have, though no ref here shows it.
    remote_head: str = ""  # Of the branch that it is pushed to, as last followed.
    message: str = ""  # The agent's, if no commit could take it.


class TaskBranch:
    def __init__(self, workdir: Workdir, paths: WorktreePaths) -> None:
        self.workdir = workdir
        self.folder = workdir.folder
        self.paths = paths
        self.git = Git(paths.checkout)
        self.state = read_state(paths.record, WorktreeState)
        self.notes: list[str] = []  # For the person who reads the run, such as why a fetch failed.
        self._base: BaseBranch | None = None

    @property
    def ref(self) -> str:
        return f"refs/heads/{self.state.name}"

    @property
    def closed_ref(self) -> str:
        """The ref that keeps the branch after clean-up, in case its task is reopened."""
        return f"refs/ally/closed/{self.state.name.removeprefix('ally/')}"

    @property
    def remote_ref(self) -> str:
        """The ref that holds the branch which this one is pushed to, as it was last seen."""
        return f"refs/ally/remote/{self.state.name.removeprefix('ally/')}"

    @property
    def committer(self) -> Committer:
        return Committer(self.git, self.state.agent)

    @property
    def settings(self) -> WorktreeSettings:
        """The `[worktrees]` settings, from the owner's `ally.toml`.

        The worktree's own copy of the file is the agent's to change.
        """
        return read_project_settings(Folder(self.paths.project)).worktrees

    def readable_settings(self) -> WorktreeSettings | None:
        """None while the file has a mistake, which need not keep a branch from being described."""
        try:
            return self.settings
        except FileRefused:
            return None

    @contextmanager
    def editing_state(self) -> Iterator[WorktreeState]:
        """Yield a copy of the state to change, and store it if it has changed."""
        yield (state := self.state.model_copy(deep=True))
        if state != self.state:
            write_private_file(self.paths.record, state.model_dump_json(indent=2))
            self.state = state

    def remember(self, plan: BranchPlan) -> None:
        with self.editing_state() as state:
            state.name = plan.name
            state.subject = plan.subject
            state.agent = plan.agent or state.agent
            state.subtask = plan.subtask
            state.parent = plan.parent.head if plan.parent else ""
            state.after = [each.head for each in plan.after]
            state.merged = plan.merged or ""

    def mark_shared(self, head: str) -> None:
        """Keep a commit, and all before it, from ever being rewritten."""
        with self.editing_state() as state:
            state.shared = [*(each for each in state.shared if each != head), head][-MOST_SHARED:]

    async def base(self) -> BaseBranch:
        if self._base is None:
            settings = self.readable_settings() if self.state.into else self.settings
            chosen = settings.base if settings else None
            self._base = await find_base(self.git, chosen or self.state.into)
        return self._base

    async def find_head(self) -> str:
        return await self.git.find(self.ref) or await self.git.find(self.closed_ref)

    async def head(self) -> str:
        if found := await self.find_head():
            return found
        raise WorkdirRefused(f"The branch {self.state.name} is gone from {self.paths.checkout}.")

    async def files(self) -> WorktreeFiles | None:
        """The worktree's files, or None if it is not checked out."""
        root = self.paths.root
        if self.state.in_flux or not any(names for _, _, names in os.walk(root)):
            return None
        if files := await find_files(self.paths):
            return files
        raise WorkdirRefused(f"{root} is no longer a worktree of the project. Move it away.")
