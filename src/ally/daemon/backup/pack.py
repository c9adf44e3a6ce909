"""Gathering a machine's part of a backup in a folder, while its daemon may be running.

Only what is named here goes in, so that no token or secret can slip in unnoticed.
"""

import asyncio
import os
import shutil
import stat
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from ally.daemon.backup.branches import save_branches
from ally.daemon.backup.records import HOME, MACHINE, SavedMachine, SavedProject
from ally.daemon.commands.approval import approved_commands
from ally.daemon.core.clock import Clock
from ally.daemon.core.folders import Folder, remove_tree
from ally.daemon.git.base_branch import find_base
from ally.daemon.git.command import Git
from ally.daemon.git.task_branch import TaskBranch
from ally.daemon.link.project_scanner import first_commit
from ally.daemon.machine.identity import copy_identities
from ally.daemon.machine.settings import load_settings
from ally.daemon.memory.store import LOCK, open_store
from ally.daemon.projects.registry import project_folders, registered_folders
from ally.daemon.projects.settings import SETTINGS_FILE, read_project_settings
from ally.daemon.workdirs import resolve_workdir
from ally.daemon.workdirs.interface import WorkdirRefused
from ally.daemon.workdirs.keyed import checkout_of
from ally.errors import AllyError
from ally.home import Home, make_private_folder, write_private_file
from ally.protocol.workdirs import Selector

_DAEMONS_FOLDERS = ("allowed", "bindings", "terminal", "turns", "worktrees")
_OWN_FILES = (SETTINGS_FILE, "AGENTS.md")


@dataclass(frozen=True)
class Packed:
    machine: SavedMachine
    projects: list[SavedProject]
    warnings: list[str]


async def pack_machine(home: Home, into: Path) -> Packed:
    machine = SavedMachine(
        name=load_settings().machine_name, home=home.path, user_folder=_user_folder()
    )
    write_private_file(into / MACHINE, machine.model_dump_json(indent=2))
    packer = _Packer(home, Home(into / HOME))
    copy_identities(home, packer.copy)
    make_private_folder(packer.copy.restored)
    parts = [home.daemon / name for name in _DAEMONS_FOLDERS]
    for part in (*parts, home.histories, home.restored, home.agents, home.starter):
        packer.copy_part(part)
    folders = project_folders(home)
    projects = [
        await packer.pack(folder, sorted(key for key in folders if folders[key] == folder))
        for folder in sorted(set(folders.values()))
    ]
    return Packed(machine, projects, packer.warnings)


@dataclass(frozen=True)
class _Packer:
    home: Home
    copy: Home
    warnings: list[str] = field(default_factory=list)

    async def pack(self, folder: Path, ids: list[str]) -> SavedProject:
        saved = SavedProject(
            ids=ids,
            folder=folder,
            registered=ids[0] in registered_folders(self.home),
            approved=[(each.name, each.line) for each in approved_commands(self.home, folder)],
        )
        if await asyncio.to_thread(folder.is_dir):
            saved.in_home = self._path_in_home(folder)
            await asyncio.to_thread(self._copy_files, saved)
            try:
                await self._pack_git(saved)
            except WorkdirRefused as error:
                self.warnings.append(f"The task branches of {saved.name} are left out. {error}")
        else:
            self.warnings.append(f"{folder} is gone, so only its last copy of memory is in it.")
        saved.write(self.copy)
        return saved

    def copy_part(self, part: Path) -> None:
        if part.exists():
            self._copy_tree(part, self.copy.path / part.relative_to(self.home.path))

    def _copy_files(self, saved: SavedProject) -> None:
        try:
            self._copy_memory(saved.folder)
        except (AllyError, OSError) as error:
            self.warnings.append(f"{saved.name} has only its last sound copy of memory. {error}")
        if saved.in_home:
            copy = self.copy.path / saved.in_home
            self._copy_tree(saved.folder, copy)
            if (objects := saved.folder / ".git" / "objects").is_dir():
                # Again, so that no ref that was copied names a commit that was not.
                self._copy_tree(objects, copy / ".git" / "objects")
                remove_tree(copy / ".git" / "worktrees")

    def _copy_memory(self, folder: Path) -> None:
        store = open_store(self.home, folder, Clock())
        store.read()
        history = store.history.folder.root
        with store.folder.locked(LOCK):
            store.history.keep(store.folder)
            remove_tree(self.copy.histories / history.name)
            self.copy_part(history)

    async def _pack_git(self, saved: SavedProject) -> None:
        saved.repository, checkout = await first_commit(saved.folder), checkout_of(saved.folder)
        tracked = []
        if saved.repository and checkout:
            saved.subfolder = str(saved.folder.relative_to(checkout))
            tracked = await Git(saved.folder).names("ls-files", "--", *_OWN_FILES)
            if not (saved.in_home and checkout == saved.folder):
                base = await find_base(Git(checkout), _chosen_base(saved.folder))
                saved.branches = await save_branches(base, saved.bundle(self.copy).absolute())
            await self._warn_of_uncommitted_work(saved)
        for name in (name for name in _OWN_FILES if name not in tracked):
            try:
                if (text := Folder(saved.folder).read_text(name)) is not None:
                    saved.files[name] = text
            except AllyError as error:
                self.warnings.append(f"{name} of {saved.name} is left out. {error}")

    async def _warn_of_uncommitted_work(self, saved: SavedProject) -> None:
        records = self.home.daemon / "worktrees"
        for record in (each for key in saved.ids for each in records.glob(f"{key}/*.json")):
            selector = Selector(
                provider="worktree",
                project_id=record.parent.name,
                key=record.stem,
                managed=not saved.registered,
            )
            with suppress(WorkdirRefused):  # It is no worktree any more, and its task says so.
                workdir = resolve_workdir(self.home, selector)
                files = workdir.worktree and await TaskBranch(workdir, workdir.worktree).files()
                if files and await files.uncommitted():
                    self.warnings.append(f"The uncommitted work in {files.root} is left out.")

    def _path_in_home(self, folder: Path) -> Path | None:
        for inner in (self.home.projects, self.home.path):
            if inner.resolve() in folder.parents:
                return inner.relative_to(self.home.path) / folder.relative_to(inner.resolve())
        return None

    def _copy_tree(self, source: Path, target: Path) -> None:
        """Add what the copy lacks. The backup may be under way within the very folder."""
        own = self.copy.path.parent.resolve()

        def skipped(folder: str, names: list[str]) -> list[str]:
            here, there = Path(folder).resolve(), target / os.path.relpath(folder, source)
            return [n for n in names if here / n == own or (there / n).is_symlink()]

        make_private_folder(target.parent)
        shutil.copytree(
            source,
            target,
            symlinks=True,
            ignore=skipped,
            copy_function=_copy_file,
            dirs_exist_ok=True,
        )


def _copy_file(source: str, target: str) -> None:
    """Pass over a socket or a pipe, and a file that a run has just removed."""
    with suppress(FileNotFoundError):
        if stat.S_ISREG(os.lstat(source).st_mode) and not os.path.lexists(target):
            shutil.copy2(source, target, follow_symlinks=False)


def _chosen_base(folder: Path) -> str | None:
    with suppress(AllyError):  # A mistake in `ally.toml` costs no backup.
        return read_project_settings(Folder(folder)).worktrees.base
    return None


def _user_folder() -> Path:
    return Path.home().resolve()
