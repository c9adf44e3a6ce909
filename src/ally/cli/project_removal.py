"""`ally project remove`, and bringing a removed project back."""

from http import HTTPStatus
from pathlib import Path

import click

from ally.cli.account import signed_in_client
from ally.cli.background import ensure_server
from ally.cli.current_project import locate_project, own_agents
from ally.cli.errors import CommandError, ExitCode
from ally.cli.output import note, say
from ally.client import ApiError, Client
from ally.daemon.projects.registry import (
    forget_project,
    marked_ids,
    project_folders,
    remember_project,
)
from ally.daemon.workdirs import ID
from ally.home import Home
from ally.protocol.base import Page
from ally.protocol.machines import Project, ProjectRestoration


@click.command()
@click.argument("which", metavar="[PROJECT]", required=False)
@click.option("--yes", is_flag=True, help="Remove it though it has unmerged work.")
def remove(which: str | None, yes: bool) -> None:
    """Remove a project, by its path, name or id (default: the current one).

    Its agents are deactivated. Its folder, memory, branches and conversations all stay, and
    `ally project add` in its folder brings it back.
    """
    home = Home.from_environment()
    with ensure_server(home), signed_in_client(home) as client:
        project = _find(home, client, which)
        handles = [f"@{a.handle}" for a in own_agents(client) if a.project_id == project.id]
        _remove(client, project, leave_unmerged=yes)
    folder = project_folders(home).get(project.id)
    forget_project(home, project.id)
    say(f"Removed {project.name}." + (f" Deactivated: {', '.join(handles)}." if handles else ""))
    there = f"in {folder}" if folder else "in its folder"
    note(f"No file was deleted. To bring it back, run `ally project add` {there}.")


def restore_removed(home: Home, client: Client, machine_id: str, folder: Path) -> None:
    """If this folder is a project that was removed from this machine, bring that back."""
    listed = {project.id for project in _projects(client)}
    here = {project_id for project_id, at in project_folders(home).items() if at == folder}
    for project_id in filter(ID.fullmatch, sorted({*marked_ids(folder), *here} - listed)):
        try:
            asked = ProjectRestoration(machine_id=machine_id)
            found = client.request(
                "POST", f"/projects/{project_id}/restore", asked, returns=Project
            )
        except ApiError as error:
            if error.status != HTTPStatus.NOT_FOUND:  # Then it is another machine's or workspace's.
                raise
        else:
            remember_project(home, found.id, folder)
            note(f"Brought back {found.name}, which had been removed.")


def _find(home: Home, client: Client, which: str | None) -> Project:
    """Find a project, even one whose folder is gone. A path has to be the project's own."""
    projects = _projects(client)
    if which is None:
        ids = locate_project(home, None)[1]
    else:
        path = Path(which).resolve()
        ids = {project_id for project_id, at in project_folders(home).items() if at == path}
    match [p for p in projects if p.id in ids] or [p for p in projects if which in (p.id, p.name)]:
        case [project]:
            return project
        case []:
            problem = "You have no such project in this workspace. See `ally status --all`."
        case several:
            problem = f"Several projects fit. Give an id: {', '.join(p.id for p in several)}."
    raise CommandError(problem, ExitCode.USAGE)


def _remove(client: Client, project: Project, *, leave_unmerged: bool) -> None:
    path = f"/projects/{project.id}"
    try:
        client.request("DELETE", path)
    except ApiError as error:
        if error.code != "unmerged_work":
            raise
        if not leave_unmerged:
            raise CommandError(f"{error} Merge or discard it, or add --yes to leave it.") from None
        client.request("DELETE", path, query={"leave_unmerged": True})
        note(f"{error} It stays in git, where it is.")


def _projects(client: Client) -> list[Project]:
    return client.request("GET", "/projects", returns=Page[Project]).items
