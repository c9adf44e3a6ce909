"""A worktree's checked-out files.

An agent writes there, so git takes no configuration from anything among them.
"""

import asyncio
import os
import shutil
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from ally.daemon.core.folders import Folder, remove_tree
from ally.daemon.git.command import Git, common_folder, readable
from ally.daemon.git.prepared_files import PreparedRecord, content_of
from ally.daemon.git.submodules import (
    Checkout,
    changed_submodules,
    empty_submodules_gone_in,
    fill_submodules,
    keep_conflicted_submodules,
)
from ally.daemon.hosting.autorun_watch import SET_ASIDE
from ally.daemon.hosting.file_view import real
from ally.daemon.workdirs.interface import WorktreePaths


@dataclass(frozen=True)
class WorktreeFiles(Checkout):
    """The files of one worktree. `own` is git's folder for it, inside the owner's repository."""

    @property
    def prepared(self) -> PreparedRecord:
        return PreparedRecord(self.root, self.own / "ally-prepared.json")

    async def stage(self) -> str:
        """Stage all files but those that are ignored, copied or made by set-up. Return their tree.

        It avoids `git add`, which would run git inside a nested repository, under that one's
        configuration.
        """
        await asyncio.to_thread(self._repair)
        await self.end_setup()
        await keep_conflicted_submodules(self)
        await self._restore_set_aside()
        work = {name for name in await self.uncommitted() if not name.endswith("/")}
        with self.prepared.editing() as prepared:
            prepared.made = {name: was for name, was in prepared.made.items() if name not in work}
        return await self._write_tree(self.git, work)

    async def peek(self) -> str:
        """The tree of the work as it stands. Unlike `stage`, it is safe beside a run."""
        work = {name for name in await self.uncommitted() if not name.endswith("/")}
        if (before := self.prepared.read().before_setup) is not None:
            work &= set(before)
        with TemporaryDirectory() as scratch:
            index = await asyncio.to_thread(shutil.copy2, self.own / "index", scratch)
            return await self._write_tree(self.git.using(GIT_INDEX_FILE=str(index)), work)

    async def move(self, old: str, new: str) -> None:
        """Change the files from one tree to another. What was prepared gives way to the new."""
        touched = set(await self.git.names("diff-tree", "-r", "--name-only", old, new))
        for name in await asyncio.to_thread(self.prepared.not_work, touched):
            Folder(self.root).remove(name)
        with self.prepared.editing() as prepared:
            prepared.copied = {x: was for x, was in prepared.copied.items() if x not in touched}
        await empty_submodules_gone_in(self, new)
        await self.git("read-tree", "-m", "-u", old, new)
        await fill_submodules(self)  # The next run tries again, and names what fails.

    async def begin_setup(self) -> None:
        """Take what changes from now on for set-up's doing, until `end_setup` or `stage`."""
        await self.end_setup()
        work = await self.uncommitted()
        with self.prepared.editing() as prepared:
            prepared.before_setup = sorted(work)
            prepared.setup_tried = True

    async def end_setup(self) -> None:
        if (before := self.prepared.read().before_setup) is None:
            return
        await self._ignore_virtual_environments(await self.uncommitted() - set(before))
        names = await self.uncommitted() - set(before)
        made = await asyncio.to_thread(lambda: {x: content_of(self.root / x) for x in names})
        with self.prepared.editing() as prepared:
            prepared.made |= made
            prepared.before_setup = None

    async def left_out(self) -> list[str]:
        """What the worktree holds that no commit does, and that one could take for the task's work.

        That is nested repositories, tracked files that set-up changed, and copies that were edited.
        """
        changed = set(await self.changed())
        by_setup = await asyncio.to_thread(self.prepared.not_work, changed)
        edited = await asyncio.to_thread(self.prepared.edited_copies)
        edited &= set(await self.untracked() if edited else [])
        names = [*await self.nested_repositories(), *sorted(by_setup | edited)]
        return [readable(name) for name in names]

    async def nested_repositories(self) -> list[str]:
        """The repositories inside the worktree that hold what none of its commits does."""
        found = {name for name in await self.untracked() if name.endswith("/")}
        return [*await changed_submodules(self), *sorted(found - self.prepared.not_work(found))]

    def repair_git_file(self) -> None:
        """Rewrite the worktree's `.git` file, and lock the worktree against pruning.

        People and engines run git here too, and the repository may have moved.
        """
        pointer = self.root / ".git"
        if pointer.is_dir():
            remove_tree(pointer)
        wanted = f"gitdir: {self.own}\n"
        # A sandbox ends its commands if the file is replaced, and a run may be under way.
        if not _holds(pointer, os.fsencode(wanted)):
            Folder(self.root).write(".git", wanted)
        # Other runs cannot see this worktree, so their `git worktree prune` would drop it.
        (self.own / "locked").write_text("Ally removes it when its task is closed.\n")

    async def uncommitted(self) -> set[str]:
        """The names that differ from the index, less what was prepared."""
        names = {*await self.changed(), *await self.untracked()}
        return names - await asyncio.to_thread(self.prepared.not_work, names)

    async def _write_tree(self, git: Git, work: set[str]) -> str:
        # What is gone goes first, since a folder or a symlink may have taken its place. A copy is
        # in the index if an agent has run `git add`.
        copies = set(self.prepared.read().copied)
        if gone := {name for name in work if not self._is_file(name)} | copies:
            await git("update-index", "--force-remove", "-z", "--stdin", given=_listed(gone))
        if there := work - gone:
            await git("update-index", "--add", "--replace", "-z", "--stdin", given=_listed(there))
        return await git("write-tree")

    async def _ignore_virtual_environments(self, made: set[str]) -> None:
        """Have each ignore itself, as it does from Python 3.13 on. Tests and pip write in one."""
        for folder in (x.removesuffix("pyvenv.cfg") for x in made if x.endswith("/pyvenv.cfg")):
            if not await self.git("ls-files", "--", folder):
                Folder(self.root, private=False).write(f"{folder}.gitignore", "*\n")

    async def _restore_set_aside(self) -> None:
        """Rename a file back that the sandbox took for a command's, when a merge had brought it."""
        for name in await self.untracked():
            path = self.root / (original := name.replace(SET_ASIDE, "", 1))
            if original == name or os.path.lexists(path) or real(path) != path:  # noqa: ASYNC240
                continue
            staged = await self.git.output_or_empty("rev-parse", "--verify", f":0:{original}")
            if staged and not (self.root / name).is_symlink():
                hashing = ["hash-object", f"--path={original}", "--", name]
                if staged == await self.git.output_or_empty(*hashing):
                    await asyncio.to_thread(os.renames, self.root / name, path)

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
    return await asyncio.to_thread(_listed_for, paths)


def _listed_for(paths: WorktreePaths) -> WorktreeFiles | None:
    for pointer in common_folder(paths.checkout).glob("worktrees/*/gitdir"):
        named = os.fsdecode(pointer.read_bytes()).rstrip("\n")
        if os.path.normpath(pointer.parent / named) == str(paths.root / ".git"):
            return WorktreeFiles(paths.root, pointer.parent, paths.checkout)
    return None


def _holds(path: Path, content: bytes) -> bool:
    is_plain = path.is_file() and not path.is_symlink() and path.stat().st_nlink == 1
    return is_plain and path.stat().st_size == len(content) and path.read_bytes() == content


def _listed(names: set[str]) -> str:
    return "".join(f"{name}\0" for name in sorted(names))
