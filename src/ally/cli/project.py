"""`ally project`."""

import asyncio
from dataclasses import dataclass
from pathlib import Path

import click

from ally.cli.account import require_login, signed_in_client
from ally.cli.allowing.allowed import allowed, withdraw
from ally.cli.allowing.trust import trust
from ally.cli.boards.preview import project_preview
from ally.cli.errors import CommandError, ExitCode
from ally.cli.output import json_option, note, say, say_json
from ally.cli.project_removal import remove, restore_removed
from ally.cli.taking_back import mend_project_list, take_back_restored
from ally.client import Client
from ally.daemon.link.project_scanner import first_commit
from ally.daemon.machine.identity import find_machine, register
from ally.daemon.projects.registry import (
    follow_move,
    mark_folder,
    marked_ids,
    registered_folders,
    remember_project,
)
from ally.daemon.workdirs.local import managed_folder
from ally.home import Home
from ally.protocol.base import Page, storable
from ally.protocol.machines import NewProject, Project


@dataclass(frozen=True)
class Row:
    id: str
    name: str
    path: Path | None


@click.group(commands=[allowed, project_preview, remove, trust, withdraw])
def project() -> None:
    """Register folders for agents to work in, and remove them.

    Also see, approve and withdraw what their runs may do beyond the sandbox.
    """


@project.command()
@click.argument(
    "path",
    default=".",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
)
@click.option("--name", help="What people see. Default: the folder's name.")
@json_option
def add(path: Path, name: str | None, as_json: bool) -> None:
    """Let your agents on this machine work in PATH (default: the current folder).

    The server learns the project's name, and never its path.
    """
    home = Home.from_environment()
    machine_id = register(home, require_login(home)).machine_id
    with signed_in_client(home) as client:
        row, known = register_folder(home, client, machine_id, path, name)
    if as_json:
        say_json(row)
    else:
        say(f"{'Already registered' if known else 'Registered'}: {_line(row)}")


@project.command("list")
@json_option
def list_projects(as_json: bool) -> None:
    """Show your projects on this machine."""
    home = Home.from_environment()
    with signed_in_client(home) as client:
        machine = find_machine(home, client)
        rows = _rows(home, client, machine.id) if machine else []
    if as_json:
        say_json(rows)
    elif rows:
        say("\n".join(map(_line, rows)))
    else:
        note("This machine has no projects. Run `ally setup` in a folder.")


def register_folder(
    home: Home, client: Client, machine_id: str, path: Path, name: str | None = None
) -> tuple[Row, bool]:
    """Register a folder as a project. Return the project, and whether it was one already."""
    if storable(str(path)) != str(path):
        raise CommandError(f"{path} is not valid UTF-8. Rename it first.", ExitCode.USAGE)
    mend_project_list(home)
    take_back_restored(home, path)
    follow_move(home, path)
    restore_removed(home, client, machine_id, path)
    rows = _rows(home, client, machine_id)
    known = [row for row in rows if row.path == path] or _take_back(home, rows, path)
    row = known[0] if known else _register(home, client, machine_id, path, name)
    mark_folder(home, path)
    return row, bool(known)


def _take_back(home: Home, rows: list[Row], path: Path) -> list[Row]:
    """Register a folder again that is marked as a project which has none on this machine."""
    lost = [row for row in rows if row.path is None and row.id in marked_ids(path)]
    for row in lost:
        remember_project(home, row.id, path)
    return [Row(row.id, row.name, path) for row in lost]


def _register(home: Home, client: Client, machine_id: str, path: Path, name: str | None) -> Row:
    name = name or path.name.strip()[:80] or str(path)
    body = NewProject(machine_id=machine_id, name=name, repository=asyncio.run(first_commit(path)))
    created = client.request("POST", "/projects", body, returns=Project)
    remember_project(home, created.id, path)
    return Row(created.id, created.name, path)


def _rows(home: Home, client: Client, machine_id: str) -> list[Row]:
    folders = registered_folders(home)
    return [
        Row(p.id, p.name, folders.get(p.id, managed_folder(home, p.id) if p.managed else None))
        for p in client.request("GET", "/projects", returns=Page[Project]).items
        if p.machine_id == machine_id
    ]


def _line(row: Row) -> str:
    return f"{row.name}  {row.path or '(no folder on this machine)'}  {row.id}"
