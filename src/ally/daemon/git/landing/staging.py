"""Writing all that a merge needs beside the owner's checkout, before anything in it changes."""

import asyncio
import json
import os
import shutil
import stat
from dataclasses import asdict, dataclass
from pathlib import Path

from ally.daemon.git.command import Git, GitFailed
from ally.daemon.git.filters import GitElsewhere
from ally.daemon.git.landing.obstacles import (
    Change,
    folders_of,
    read_change,
    refuse_if_busy,
    refuse_if_in_the_way,
)
from ally.daemon.git.landing.swap import JOURNAL, Journal, Version, is_direct, version
from ally.home import sync_folder, write_private_file


@dataclass(frozen=True)
class Staging:
    """The move of one checkout from `old` to `new`, as it is prepared in `folder`."""

    git: Git
    own: Path  # Git's folder for the checkout.
    folder: Path
    ref: str
    old: str
    new: str

    async def check(self) -> tuple[Change, Version]:
        """Refuse if anything is in the way. Return the change, and the index that was checked."""
        await refuse_if_busy(self.git, self.own)
        change, index = await read_change(self.git, self.old, self.new), version(self.own / "index")
        self.folder.mkdir(exist_ok=True)
        for name in ("index.old", "index.new"):
            shutil.copy2(self.own / "index", self.folder / name)
        await refuse_if_in_the_way(self._on_new_index, self.old, self.new, change)
        return change, index

    async def prepare(self, reason: str) -> None:
        """Write the new files, the new index and, last, the journal."""
        change, index = await self.check()
        files = self._make_room()
        await self._write_files(files)
        await asyncio.to_thread(self._write_journal, change, index, files, reason)

    @property
    def _on_new_index(self) -> Git:
        return self.git.using(GIT_INDEX_FILE=str(self.folder / "index.new"))

    def _make_room(self) -> Path:
        """Make the folders for the new files and the old, on the checkout's file system."""
        files = self.folder / "files"
        if self.folder.stat().st_dev != self.git.folder.stat().st_dev:
            files.symlink_to(self.git.folder / ".ally-merge")
        files = files.resolve()
        files.mkdir()
        (files / ".gitignore").write_text("*\n")
        for name in ("old", "new"):
            (files / name).mkdir()
        return files / "new"

    async def _write_files(self, files: Path) -> None:
        """Have git move an empty folder to the new commit, which writes only what changes.

        So filters, line endings, modes and a sparse checkout's patterns all apply.
        """
        place = {"GIT_DIR": str(self.own), "GIT_WORK_TREE": str(files)}
        git = GitElsewhere(files, self._on_new_index.environment, checkout=self.git.folder)
        done = await git.using(**place).run("read-tree", "-m", "-u", self.old, self.new)
        if done.status:
            raise GitFailed(f"git could not write the new files. {done.stderr}")

    def _write_journal(self, change: Change, index: Version, files: Path, reason: str) -> None:
        checkout = self.git.folder
        # A sparse checkout has only some of them.
        incoming = {name: found for name in change.new_files if (found := version(files / name))}
        emptied, made = _folder_changes(checkout, change, files)
        journal = Journal(
            checkout=os.path.relpath(checkout, self.folder),
            own=os.path.relpath(self.own, self.folder),
            ref=self.ref,
            old=self.old,
            new=self.new,
            reason=reason,
            outgoing=change.old_files,
            incoming=incoming,
            emptied=emptied,
            made=made,
            old_index=index,
            new_index=version(self.folder / "index.new"),
        )
        for path in [*(files / name for name in incoming), *self.folder.glob("index.*")]:
            if not path.is_symlink():
                sync_folder(path)  # It syncs a file just as well.
        write_private_file(self.folder / JOURNAL, json.dumps(asdict(journal)))


def _folder_changes(
    checkout: Path, change: Change, files: Path
) -> tuple[dict[str, int], list[str]]:
    """The folders that may go, with their modes, and those that have to be made."""
    written = [
        name for name in [*change.new_files, *change.new_submodules] if version(files / name)
    ]
    needed = {folder for name in written for folder in folders_of(name)}
    needed |= set(change.new_submodules) & set(written)
    leaving = [*change.old_files, *change.old_submodules]
    spare = {folder for name in leaving for folder in folders_of(name)}
    spare |= {*change.old_submodules, *_folders_in_place_of(checkout, change.new_files)}
    emptied = {
        name: stat.S_IMODE((checkout / name).stat().st_mode)
        for name in sorted(spare - needed, reverse=True)
        if _is_folder(checkout / name)
    }
    return emptied, sorted(name for name in needed if not _is_folder(checkout / name))


def _is_folder(path: Path) -> bool:
    return is_direct(path) and path.is_dir() and not path.is_symlink()


def _folders_in_place_of(checkout: Path, names: list[str]) -> list[str]:
    tops = filter(_is_folder, (checkout / name for name in names))
    return [os.path.relpath(folder, checkout) for top in tops for folder, _, _ in os.walk(top)]
