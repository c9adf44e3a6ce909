"""Scratch checkouts: one commit's files, for a check, a hook or a review, and then removed.

The owner's repository has no record of one, so removing its folder leaves nothing behind.
"""

import asyncio
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from secrets import token_hex

from ally.daemon.core.folders import Folder, remove_tree
from ally.daemon.git.command import Git, common_folder
from ally.daemon.git.worktree_files import WorktreeFiles
from ally.daemon.hosting.file_view import real
from ally.daemon.workdirs.interface import Workdir, WorkdirRefused, WorktreePaths
from ally.home import Home, make_private_folder


@dataclass(frozen=True)
class Scratch:
    """A scratch checkout of a task's repository. It shares the task's package cache."""

    workdir: Workdir
    paths: WorktreePaths
    files: WorktreeFiles

    async def check_out(self, commit: str) -> None:
        """Write a commit's files, as sparsely as the owner's own checkout has them."""
        checkout = self.paths.checkout
        own = Path(await Git(checkout)("rev-parse", "--path-format=absolute", "--git-dir"))
        await asyncio.to_thread(self._make_folders, common_folder(checkout), own, commit)
        await self.files.git("read-tree", "--reset", "-u", commit)
        inside = self.workdir.folder.relative_to(self.paths.root)
        Folder(self.paths.root, private=False).make(str(inside))

    async def remove(self) -> None:
        await asyncio.to_thread(remove_tree, self.paths.root.parent)

    def _make_folders(self, common: Path, owners: Path, commit: str) -> None:
        root, own = make_private_folder(self.paths.root), make_private_folder(self.files.own)
        (own / "HEAD").write_text(f"{commit}\n")
        (own / "commondir").write_bytes(bytes(common) + b"\n")
        (own / "gitdir").write_bytes(bytes(root / ".git") + b"\n")
        (root / ".git").write_bytes(b"gitdir: " + bytes(own) + b"\n")
        for name in ("info/sparse-checkout", "config.worktree"):
            if (owners / name).exists() and (owners / "info/sparse-checkout").exists():
                make_private_folder((own / name).parent)
                shutil.copyfile(owners / name, own / name)


def plan_scratch(home: Home, task: Workdir) -> Scratch:
    """Name a new scratch checkout for a task's worktree. Nothing is made yet."""
    if task.worktree is None:
        raise WorkdirRefused("Only a worktree's commits can be checked out.")
    folder = real(home.runs) / token_hex(6)
    root, own = folder / task.top.name, folder / ".git-folder"
    paths = replace(task.worktree, root=root, git_folder=own)
    workdir = Workdir(root / task.folder.relative_to(task.top), worktree=paths)
    return Scratch(workdir, paths, WorktreeFiles(root, own, paths.checkout))


@asynccontextmanager
async def scratch_checkout(home: Home, task: Workdir, commit: str) -> AsyncIterator[Scratch]:
    """Check a commit out for the block. After a crash, the next daemon removes it."""
    scratch = plan_scratch(home, task)
    try:
        await scratch.check_out(commit)
        yield scratch
    finally:
        await scratch.remove()
