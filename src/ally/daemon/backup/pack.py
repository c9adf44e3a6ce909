"""Gathering a machine's part of a backup in a folder, while its daemon may be running.

Only what is named here goes in, so that no token or secret can slip in unnoticed.
"""

import asyncio
import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from ally.daemon.backup.branches import save_branches
from ally.daemon.backup.records import HOME, MACHINE, SavedMachine, SavedProject
from ally.daemon.backup.uncommitted import add_draft, holding_drafts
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
    gaps: list[str]  # A sentence for each part that belongs in it, and could not be read.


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
    return Packed(machine, projects, packer.gaps)


@dataclass(frozen=True)
class _Packer:
    home: Home
    copy: Home
    gaps: list[str] = field(default_factory=list)

    async def pack(self, folder: Path, ids: list[str]) -> SavedProject:
        saved = SavedProject(
            ids=ids,
            folder=folder,
            registered=ids[0] in registered_folders(self.home),
            approved=[(each.name, each.line) for each in approved_commands(self.home, folder)],
        )
        if await asyncio.to_thread(folder.is_dir):
            saved.in_home, saved.repository = self._path_in_home(folder), await first_commit(folder)
            with self._may_lack(f"{saved.name} has only its last sound copy of memory."):
                await asyncio.to_thread(self._copy_memory, folder)
            await self._pack_work(saved)
            await self._pack_own_files(saved)
        else:
            self.gaps.append(
                f"{folder} is gone, so only its last copy of memory is in it. If that is for good, "
                f"run `ally project remove {ids[0]}`."
            )
        saved.write(self.copy)
        return saved

    def copy_part(self, part: Path) -> None:
        if part.exists():
            _copy_tree(part, self.copy.path / part.relative_to(self.home.path))

    @contextmanager
    def _may_lack(self, sentence: str) -> Iterator[None]:
        """A part that cannot be read costs none of the others."""
        try:
            yield
        except (AllyError, WorkdirRefused, OSError) as error:
            self.gaps.append(f"{sentence} {error}")

    def _copy_memory(self, folder: Path) -> None:
        store = open_store(self.home, folder, Clock())
        store.read()
        history = store.history.folder.root
        with store.folder.locked(LOCK):
            store.history.keep(store.folder)
            remove_tree(self.copy.histories / history.name)
            self.copy_part(history)

    async def _pack_work(self, saved: SavedProject) -> None:
        """Its task branches and their uncommitted work. If it lies in the home, also its files."""
        checkout, worktrees = checkout_of(saved.folder), self._worktrees(saved)
        async with AsyncExitStack() as stack:
            with self._may_lack(f"The task branches of {saved.name} are left out."):
                if saved.repository and checkout:
                    await stack.enter_async_context(holding_drafts(Git(checkout)))
                    await self._add_drafts(saved, worktrees)
                    await self._bundle(saved, checkout)
                elif worktrees:
                    raise WorkdirRefused(f"See what `git log` says in {saved.folder}.")
            if saved.in_home:
                with self._may_lack(f"Some files of {saved.name} are left out."):
                    await asyncio.to_thread(
                        _copy_project, saved.folder, self.copy.path / saved.in_home
                    )

    def _worktrees(self, saved: SavedProject) -> list[Selector]:
        records, managed = self.home.daemon / "worktrees", not saved.registered
        return [
            Selector(provider="worktree", project_id=key, key=record.stem, managed=managed)
            for key in saved.ids
            for record in records.glob(f"{key}/*.json")
        ]

    async def _add_drafts(self, saved: SavedProject, worktrees: list[Selector]) -> None:
        for selector in worktrees:
            with self._may_lack(f"The uncommitted work of a task in {saved.name} is left out."):
                workdir = resolve_workdir(self.home, selector)
                assert workdir.worktree
                await add_draft(TaskBranch(workdir, workdir.worktree))

    async def _bundle(self, saved: SavedProject, checkout: Path) -> None:
        saved.subfolder = str(saved.folder.relative_to(checkout))
        if not (saved.in_home and checkout == saved.folder):
            base = await find_base(Git(checkout), _chosen_base(saved.folder))
            saved.branches = await save_branches(base, saved.bundle(self.copy).absolute())

    async def _pack_own_files(self, saved: SavedProject) -> None:
        for name in _OWN_FILES:
            with self._may_lack(f"{name} of {saved.name} is left out."):
                tracked = saved.repository and await Git(saved.folder)("ls-files", "--", name)
                if not tracked and (text := Folder(saved.folder).read_text(name)) is not None:
                    saved.files[name] = text

    def _path_in_home(self, folder: Path) -> Path | None:
        for inner in (self.home.projects, self.home.path):
            if inner.resolve() in folder.parents:
                return inner.relative_to(self.home.path) / folder.relative_to(inner.resolve())
        return None


def _copy_project(folder: Path, copy: Path) -> None:
    try:
        _copy_tree(folder, copy)
    finally:
        if (objects := folder / ".git" / "objects").is_dir():
            # Again, so that no ref that was copied names a commit that was not.
            _copy_tree(objects, copy / ".git" / "objects")
            remove_tree(copy / ".git" / "worktrees")


def _copy_tree(source: Path, target: Path) -> None:
    """Add what the copy lacks."""

    def links_there(folder: str, names: list[str]) -> list[str]:
        return [n for n in names if (target / os.path.relpath(folder, source) / n).is_symlink()]

    make_private_folder(target.parent)
    shutil.copytree(
        source,
        target,
        symlinks=True,
        ignore=links_there,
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
