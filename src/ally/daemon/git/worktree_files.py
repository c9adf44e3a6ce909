"""A worktree's checked-out files.

An agent writes there, so git takes no configuration from anything among them.
"""

import asyncio
import os
from dataclasses import dataclass
from pathlib import Path

from ally.daemon.core.folders import Folder, remove_tree
from ally.daemon.git.command import Git
from ally.daemon.workdirs.interface import WorktreePaths

_SUBMODULE = "160000 "


@dataclass(frozen=True)
class WorktreeFiles:
    """The files of one worktree. `own` is git's folder for it, inside the owner's repository."""

    root: Path
    own: Path

    @property
    def git(self) -> Git:
        return Git(self.root, {"GIT_DIR": str(self.own), "GIT_WORK_TREE": str(self.root)})

    async def stage(self) -> str:
        """Stage all files that are not ignored, and return their tree.

        It avoids `git add`, which would run git inside a nested repository, under that one's
        configuration.
        """
        git = self.git
        await asyncio.to_thread(self._repair)
        changed = await git.names("diff-files", "--name-only", "--ignore-submodules=all")
        paths = [*changed, *(name for name in await self._untracked() if not name.endswith("/"))]
        # What is gone goes first, since a folder or a symlink may have taken its place.
        gone = {name for name in changed if not self._is_file(name)}
        if gone:
            await git("update-index", "--force-remove", "-z", "--stdin", given=_listed(gone))
        if there := set(paths) - gone:
            await git("update-index", "--add", "--replace", "-z", "--stdin", given=_listed(there))
        return await git("write-tree")

    async def move(self, old: str, new: str) -> None:
        await self.git("read-tree", "-m", "-u", old, new)

    async def nested_repositories(self) -> list[str]:
        """The repositories inside the worktree, whose content is in none of its commits."""
        entries = await self.git.names("ls-files", "--stage")
        known = [each.partition("\t")[2] for each in entries if each.startswith(_SUBMODULE)]
        filled = [name for name in known if any((self.root / name).glob("*"))]
        return filled + [name for name in await self._untracked() if name.endswith("/")]

    def repair_git_file(self) -> None:
        """Rewrite the worktree's `.git` file, and lock the worktree against pruning.

        People and engines run git here too, and the repository may have moved.
        """
        pointer = self.root / ".git"
        if pointer.is_dir():
            remove_tree(pointer)
        Folder(self.root).write(".git", f"gitdir: {self.own}\n")
        # Other runs cannot see this worktree, so their `git worktree prune` would drop it.
        (self.own / "locked").write_text("Ally removes it when its task is closed.\n")

    async def _untracked(self) -> list[str]:
        return await self.git.names("ls-files", "--others", "--exclude-standard")

    def _is_file(self, name: str) -> bool:
        path = self.root / name
        direct = os.path.realpath(path.parent) == str(path.parent)
        return direct and (path.is_symlink() or path.is_file())

    def _repair(self) -> None:
        """Remove the index lock that a killed engine may have left, and repair the `.git` file."""
        (self.own / "index.lock").unlink(missing_ok=True)
        self.repair_git_file()


async def find_files(paths: WorktreePaths) -> WorktreeFiles | None:
    """Find a worktree in the repository's own records. Its `.git` file is not trusted."""
    common = await Git(paths.checkout)("rev-parse", "--path-format=absolute", "--git-common-dir")
    return await asyncio.to_thread(_listed_in, Path(common), paths.root)


def _listed_in(common: Path, root: Path) -> WorktreeFiles | None:
    for pointer in common.glob("worktrees/*/gitdir"):
        named = os.fsdecode(pointer.read_bytes()).rstrip("\n")
        if os.path.normpath(pointer.parent / named) == str(root / ".git"):
            return WorktreeFiles(root, pointer.parent)
    return None


def _listed(names: set[str]) -> str:
    return "".join(f"{name}\0" for name in sorted(names))
