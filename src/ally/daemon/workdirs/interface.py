"""What a workdir is, and what provides one."""

from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from ally.daemon.core.errors import AttemptFailed
from ally.home import Home
from ally.protocol.runs import Failure
from ally.protocol.workdirs import Selector


@dataclass(frozen=True)
class WorktreePaths:
    """The paths of a worktree: its `root`, and the owner's `checkout` of the same repository."""

    root: Path
    checkout: Path
    project: Path
    record: Path
    git_folder: Path | None = None  # Of a scratch checkout, which keeps it outside the repository.
    former_root: Path | None = None  # Where git may still list it, after its folder was deleted.


@dataclass(frozen=True)
class SealedFolders:
    """The folders of a sealed workdir, which all lie in `root`.

    The engine keeps its own files in `state`.
    """

    root: Path
    config: Path
    inputs: Path
    metadata: Path
    skills: Path
    scratch: Path
    results: Path
    state: Path
    project: Path

    @property
    def readable(self) -> list[Path]:
        return [self.inputs, self.metadata, self.skills]

    @property
    def writable(self) -> list[Path]:
        return [self.scratch, self.results]


@dataclass(frozen=True)
class Workdir:
    """Where one attempt executes. It is resolved once, before any process starts.

    Only a sealed one has a configuration of its own. In the others, an engine has its owner's.
    """

    folder: Path
    worktree: WorktreePaths | None = None
    sealed: SealedFolders | None = None

    @property
    def top(self) -> Path:
        """The outermost folder of the workdir. A project may be a subfolder of its worktree."""
        return self.worktree.root if self.worktree else self.folder

    @property
    def project(self) -> Path:
        """The project's own folder."""
        keyed = self.worktree or self.sealed
        return keyed.project if keyed else self.folder

    @property
    def checkout(self) -> Path:
        """The project's own folder or, for a worktree, the owner's checkout around it."""
        return self.worktree.checkout if self.worktree else self.project

    @property
    def is_scratch(self) -> bool:
        return bool(self.worktree and self.worktree.git_folder)

    @property
    def git_folders(self) -> list[Path]:
        """Where git looks from here, besides the workdir itself."""
        apart = self.worktree and self.worktree.git_folder
        return [self.checkout, *([apart] if apart else [])]


class WorkdirRefused(AttemptFailed):
    """The workdir cannot be used. The message tells the owner why."""

    def __init__(self, sentence: str) -> None:
        super().__init__(Failure.WORKDIR_REFUSED, sentence)


class Provider(Protocol):
    def __call__(self, home: Home, selector: Selector) -> Workdir:
        """Describe a well-formed selector's workdir, or raise `WorkdirRefused`. It may block."""
