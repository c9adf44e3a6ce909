"""Giving a restored project its folder, and with it its memory, branches and approvals.

Until then it is not registered, so that no run can begin a task's branch afresh in a bare clone.
"""

import asyncio
from pathlib import Path

from ally.daemon.backup.branches import put_branches_back, release_worktrees
from ally.daemon.backup.records import SavedMachine, SavedProject, awaited_projects
from ally.daemon.backup.uncommitted import put_drafts_back
from ally.daemon.commands.approval import ProjectCommand
from ally.daemon.core.clock import Clock
from ally.daemon.core.folders import Folder
from ally.daemon.git.command import Git, GitFailed
from ally.daemon.link.project_scanner import first_commit
from ally.daemon.memory.loss import find_loss, restore_loss
from ally.daemon.memory.store import LOCK, open_store
from ally.daemon.projects.registry import (
    mark_folder,
    marked_ids,
    project_folders,
    remember_project,
)
from ally.daemon.workdirs.keyed import checkout_of
from ally.errors import DaemonError
from ally.home import Home


async def find_folder(home: Home, machine: SavedMachine, saved: SavedProject) -> Path | None:
    """Look for a project where it was: at the same path, or the same below the user's folder."""
    for folder in _likely_folders(home, machine, saved):
        if saved.in_home or await _is_project(saved, folder):
            return folder
    return None


async def find_awaited(home: Home, folder: Path) -> SavedProject | None:
    """The restored project that this folder is. Of several clones, its mark or its name tells."""
    if not (awaited := awaited_projects(home)):
        return None
    here = {key for key, known in project_folders(home).items() if known == folder}
    marked = set(marked_ids(folder))
    found = [
        each
        for each in awaited
        # One that is registered here already was cut short.
        if (here & set(each.ids) if here else await _is_project(each, folder))
    ]
    return max(
        found,
        key=lambda p: (bool(marked & set(p.ids)), p.folder == folder, p.name == folder.name),
        default=None,
    )


async def take_back(home: Home, saved: SavedProject, folder: Path) -> list[str]:
    """Return what the owner should know. If it is cut short, a repeat finishes it."""
    notes, checkout = [], checkout_of(folder)
    if saved.branches and checkout is None:
        raise DaemonError(f"{folder} has task branches in the backup. Clone it there first.")
    try:
        if checkout and saved.branches:
            await release_worktrees(home, checkout, saved.ids)
            notes += await put_branches_back(Git(checkout), saved.branches, saved.bundle(home))
        if checkout and saved.repository:
            notes += await put_drafts_back(Git(checkout))
    except GitFailed as error:
        raise DaemonError(f"The task branches cannot be put in {checkout}. {error}") from None
    await asyncio.to_thread(_settle_in, home, saved, folder)
    return notes


def _settle_in(home: Home, saved: SavedProject, folder: Path) -> None:
    project = Folder(folder, private=False)
    for name, text in saved.files.items():
        if not project.has(name):
            project.write(name, text)
    for name, line in saved.approved:
        ProjectCommand(home, folder, name, line).approve()
    if saved.registered:
        for project_id in saved.ids:
            remember_project(home, project_id, folder)
        mark_folder(home, folder)
    store = open_store(home, folder, Clock())
    # The folder's own memory may be older than the backup's, or newer. Neither replaces the other.
    with store.folder.locked(LOCK):
        store.history.begin_anew(store.folder, store.clock.now())
    if find_loss(store):
        restore_loss(store)
    saved.remove(home)


def _likely_folders(home: Home, machine: SavedMachine, saved: SavedProject) -> list[Path]:
    places = [home.path / saved.in_home if saved.in_home else saved.folder]
    if not saved.in_home and saved.folder.is_relative_to(machine.user_folder):
        places.insert(0, Path.home() / saved.folder.relative_to(machine.user_folder))
    return [each.resolve() for each in places if each.is_dir()]


async def _is_project(saved: SavedProject, folder: Path) -> bool:
    """It has the project's mark, or is a clone of it. One that was not in git goes by its name."""
    if set(marked_ids(folder)) & set(saved.ids):
        return True
    if saved.repository is None:
        return folder.name == saved.name
    checkout = checkout_of(folder)
    same_part = checkout is not None and str(folder.relative_to(checkout)) == saved.subfolder
    return same_part and await first_commit(folder) == saved.repository
