"""The folders that the owner registered on this machine. The server knows only their ids."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from ally.daemon.core.folders import Folder
from ally.daemon.projects.templates import keep_out_of_git
from ally.errors import DaemonError
from ally.home import Home, make_private_folder, write_private_file

# The ids under which a folder is registered, one to a line. It travels with the folder.
MARK = ".ally/project"


def remember_project(home: Home, project_id: str, folder: Path) -> None:
    """Let runs use this folder. A running daemon sees it at once."""
    with _editing(home) as projects:
        projects[project_id] = {"folder": str(folder.resolve(strict=True))}


def forget_project(home: Home, project_id: str) -> None:
    """Let no more runs use a project's folder. Its mark stays, by which it can be brought back."""
    with _editing(home) as projects:
        projects.pop(project_id, None)


def registered_folders(home: Home) -> dict[str, Path]:
    """The registered folders, by project id. No path held a symlink when it was registered."""
    return {key: Path(project["folder"]) for key, project in _read(home)["projects"].items()}


def project_folders(home: Home) -> dict[str, Path]:
    """All project folders by id: those registered, and those that the daemon made."""
    registered = registered_folders(home)
    made = {path.name: path for path in home.projects.resolve().glob("*/")}
    return {name: made[name] for name in made if made[name] not in registered.values()} | registered


def marked_ids(folder: Path) -> list[str]:
    return (Folder(folder).read_text(MARK, 2**16) or "").split()


def mark_folder(home: Home, folder: Path) -> None:
    """Write a folder's project ids into its `.ally/project`.

    A copied folder thereby gives up the ids of its original. The ids of other homes stay.
    """
    registered = registered_folders(home)
    ids = {
        each
        for each in [*marked_ids(folder), *registered]
        if registered.get(each, folder) == folder
    }
    if ids != set(marked_ids(folder)):
        keep_out_of_git(Folder(folder))
        Folder(folder).write(MARK, "".join(f"{each}\n" for each in sorted(ids)))


def follow_move(home: Home, folder: Path) -> None:
    """If a project was moved to this folder, register it here.

    If its former folder still has it, this one is a copy, and nothing changes.
    """
    registered = registered_folders(home)
    for project_id in marked_ids(folder):
        former = registered.get(project_id, folder)
        linked = os.path.realpath(former) != str(former)
        if former != folder and (linked or project_id not in marked_ids(former)):
            remember_project(home, project_id, folder)


def set_damaged_list_aside(home: Home) -> Path | None:
    """Begin a new list if the old one cannot be read, and return where that one is now.

    The projects that lie in the home are found again at once, by their marks.
    """
    with suppress(DaemonError):
        registered_folders(home)
        return None
    aside = _path(home).replace(_path(home).with_suffix(".damaged"))
    for folder in home.projects.resolve().glob("*/"):
        for project_id in marked_ids(folder):
            remember_project(home, project_id, folder)
    return aside


def _read(home: Home) -> dict[str, Any]:
    """Read the file as plain JSON, since every command does, and a model is slow to load."""
    try:
        record: dict[str, Any] = {"projects": {}} | json.loads(_path(home).read_bytes())
        if all(isinstance(each["folder"], str) for each in record["projects"].values()):
            return record
    except FileNotFoundError:
        return {"projects": {}}
    except (ValueError, TypeError, KeyError, AttributeError):
        pass
    remedy = "Run `ally setup` in each project's folder, to take it back."
    raise DaemonError(f"{_path(home)} is damaged. {remedy}")


@contextmanager
def _editing(home: Home) -> Iterator[dict[str, Any]]:
    """Change the projects while no other process does, and keep what a later release wrote."""
    from filelock import FileLock  # noqa: PLC0415 - most commands only read

    with FileLock(make_private_folder(home.daemon) / "projects.lock", mode=0o600):
        record = _read(home)
        yield record["projects"]
        write_private_file(_path(home), json.dumps(record, indent=2, ensure_ascii=False))


def _path(home: Home) -> Path:
    return home.daemon / "projects.json"
