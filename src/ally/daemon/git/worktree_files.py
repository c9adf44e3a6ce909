"""A worktree's checked-out files.

An agent writes there, so git takes no configuration from anything among them.
"""

import asyncio
import os
from dataclasses import dataclass
from pathlib import Path

from ally.daemon.core.folders import Folder, remove_tree
from ally.daemon.git.command import Git, readable
from ally.daemon.git.prepared_files import PreparedRecord, content_of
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

    @property
    def prepared(self) -> PreparedRecord:
        return PreparedRecord(self.own / "ally-prepared.json")

    async def stage(self) -> str:
        """Stage all files but those that are ignored, copied or made by set-up. Return their tree.

        It avoids `git add`, which would run git inside a nested repository, under that one's
        configuration.
        """
        git = self.git
        await asyncio.to_thread(self._repair)
        await self.end_setup()
        work = await self._work()
        # What is gone goes first, since a folder or a symlink may have taken its place.
        gone = {name for name in work if not self._is_file(name)} | {*self.prepared.read().copied}
        if gone:
            await git("update-index", "--force-remove", "-z", "--stdin", given=_listed(gone))
        if there := work - gone:
            await git("update-index", "--add", "--replace", "-z", "--stdin", given=_listed(there))
        return await git("write-tree")

    async def move(self, old: str, new: str) -> None:
        """Change the files from one tree to another. What was prepared gives way to the new."""
        touched = set(await self.git.names("diff-tree", "-r", "--name-only", old, new))
        for name in touched & await asyncio.to_thread(self._not_work):
            Folder(self.root).remove(name)
        with self.prepared.editing() as prepared:
            prepared.copied = [name for name in prepared.copied if name not in touched]
        await self.git("read-tree", "-m", "-u", old, new)

    async def begin_setup(self) -> None:
        """Take what changes from now on for set-up's doing, until `end_setup` or `stage`."""
        await self.end_setup()
        work = await self._work()
        with self.prepared.editing() as prepared:
            prepared.before_setup = sorted(work)
            prepared.setup_tried = True

    async def end_setup(self) -> None:
        if (before := self.prepared.read().before_setup) is None:
            return
        names = await self._work() - set(before)
        made = await asyncio.to_thread(lambda: {x: content_of(self.root / x) for x in names})
        with self.prepared.editing() as prepared:
            prepared.made |= made
            prepared.before_setup = None

    async def left_out(self) -> list[str]:
        """What the worktree holds that no commit does, and that a reviewer could take for work."""
        changed = set(await self._changed()) & await asyncio.to_thread(self._not_work)
        return [readable(name) for name in [*await self.nested_repositories(), *sorted(changed)]]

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

    async def _work(self) -> set[str]:
        """The files that differ from the index, and are the task's work."""
        new = [name for name in await self._untracked() if not name.endswith("/")]
        return {*await self._changed(), *new} - await asyncio.to_thread(self._not_work)

    def _not_work(self) -> set[str]:
        """The copies, and the files that are still as set-up left them."""
        prepared = self.prepared.read()
        kept = [name for name, was in prepared.made.items() if content_of(self.root / name) == was]
        return {*prepared.copied, *kept}

    async def _changed(self) -> list[str]:
        return await self.git.names("diff-files", "--name-only", "--ignore-submodules=all")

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
