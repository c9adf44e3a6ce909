"""The project that a command acts on, and its agent."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ally import protocol
from ally.cli.errors import CommandError, ExitCode
from ally.cli.names import Board, same_name
from ally.cli.project_settings import chosen_agent
from ally.client import Client
from ally.client.logins import environment_credentials
from ally.daemon.core.folders import Folder
from ally.daemon.projects.registry import MARK, follow_move, marked_ids, project_folders
from ally.daemon.projects.settings_file import SETTINGS_FILE
from ally.home import Home

if TYPE_CHECKING:
    from ally.protocol.agents import Agent

Agents = Callable[[], list["Agent"]]  # Called only once what is on this machine is in order.

OUTSIDE = "This is not in a project. Run `ally setup` in a project's folder, or use --project PATH."
NO_AGENT = "You have no agent yet. Run `ally setup` in a project's folder."

project_option = click.option(
    "--project",
    "path",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    help="Default: the project in or above the current folder.",
)
agent_option = click.option(
    "--agent", "handle", metavar="HANDLE", help="Which agent. Default: the project's."
)


@dataclass(frozen=True)
class CurrentProject:
    """The project that a command acts on.

    Its folder has one id for each workspace in which it is a project.
    """

    folder: Path
    ids: set[str]
    agent: str | None  # The handle that its `ally.toml` names.


def nearest_folder(home: Home, path: Path | None) -> Path | None:
    start, known = path or Path.cwd(), set(project_folders(home).values())
    for folder in (start, *start.parents):
        if folder in known or any(map(Folder(folder).has, (MARK, SETTINGS_FILE))):
            return folder
    return None


def require_project(home: Home, path: Path | None) -> CurrentProject:
    folder, ids = locate_project(home, path)
    return CurrentProject(folder, ids, chosen_agent(home, Folder(folder)))


def locate_project(home: Home, path: Path | None) -> tuple[Path, set[str]]:
    """Find the project's folder and its ids, even if its `ally.toml` is broken."""
    if (folder := nearest_folder(home, path)) is None:
        raise CommandError(OUTSIDE, ExitCode.USAGE)
    follow_move(home, folder)
    folders = project_folders(home)
    if ids := {project_id for project_id in folders if folders[project_id] == folder}:
        return folder, ids
    original = next((folders[each] for each in marked_ids(folder) if each in folders), None)
    if original is None:
        raise CommandError(f"{folder} is not set up on this machine. Run `ally setup` there.")
    problem = f"{folder} is a copy of {original}."
    raise CommandError(f"{problem} To give it an agent of its own, run `ally setup`.")


def own_agents(client: Client) -> list[Agent]:
    """The signed-in person's active agents, oldest first."""
    return _owned_by(client.me().id, client.agents())


def project_agents(
    client: Client, current: CurrentProject, handle: str | None = None
) -> list[Agent]:
    return _in_project(own_agents(client), current, handle)


def find_agent(home: Home, client: Client, path: Path | None, handle: str | None) -> Agent:
    """The agent to act on: the one named, or else the project's.

    Outside any project, a person's only agent will do.
    """
    return _choose(home, lambda: own_agents(client), path, handle)


def find_agent_to_ask(home: Home, client: Client, path: Path | None, handle: str | None) -> Agent:
    """As `find_agent`, but the one named may be anyone's. The server says what it allows."""
    return _choose_to_ask(home, client, client.agents, path, handle)


def handle_to_ask(home: Home, client: Client, path: Path | None, handle: str | None) -> str:
    """The handle of `find_agent_to_ask`, found without loading the wire types."""
    return _choose_to_ask(
        home, client, lambda: client.plain("GET", "/agents").items, path, handle
    ).handle


def agents_at_hand(home: Home, client: Client, path: Path | None) -> list[Agent]:
    """The project's agents, or outside any project all of one's own."""
    if path is None and not _is_in_project(home):
        return own_agents(client)
    return project_agents(client, require_project(home, path))


def find_agent_in(client: Client, place: Board) -> Agent:
    """The agent to ask in a channel or DM: one's only agent there, or else its only agent."""
    there = client.request(
        "GET",
        f"/conversations/{place.id}/members",
        returns=protocol.base.Page[protocol.members.Member],
    ).items
    ids = {member.id for member in there}
    agents = [agent for agent in client.agents() if agent.id in ids and agent.active]
    if not agents:
        remedy = f"Add one with `ally agent join {place.name.lstrip('#')}`."
        raise CommandError(f"{place.name} has no agent. {remedy}", ExitCode.USAGE)
    me = client.me().id
    match [agent for agent in agents if agent.owner_id == me] or agents:
        case [only]:
            return only
    raise CommandError(f"{place.name} has several agents. {_choices(agents)}", ExitCode.USAGE)


def _choose_to_ask(
    home: Home, client: Client, agents: Agents, path: Path | None, handle: str | None
) -> Agent:
    if handle is None or path is not None:
        return _choose(
            home, lambda: _owned_by(client.plain("GET", "/me").id, agents()), path, handle
        )
    return _named([agent for agent in agents() if agent.active], handle, "There is")


def _choose(home: Home, own: Agents, path: Path | None, handle: str | None) -> Agent:
    if path is None and handle is not None:
        return _named(own(), handle, "You have")
    if path is None and not _is_in_project(home):
        return _only(own())
    current = require_project(home, path)
    return _in_project(own(), current, handle or current.agent)[0]


def _owned_by(person_id: str, agents: list[Agent]) -> list[Agent]:
    own = [agent for agent in agents if agent.owner_id == person_id and agent.active]
    return sorted(own, key=lambda agent: agent.id)


def _in_project(own: list[Agent], current: CurrentProject, handle: str | None) -> list[Agent]:
    agents = [agent for agent in own if agent.project_id in current.ids]
    if not agents:
        raise CommandError(f"{current.folder} has no agent in this workspace. Run `ally setup`.")
    return agents if handle is None else [_named(agents, handle, "This project has")]


def _is_in_project(home: Home) -> bool:
    """A CI job's checkout has the project's `ally.toml`, but is no project on its machine."""
    folder = nearest_folder(home, None)
    if environment_credentials():
        return folder in project_folders(home).values()
    return folder is not None


def _named(agents: list[Agent], handle: str, whose: str) -> Agent:
    for agent in agents:
        if same_name(agent.handle, handle):
            return agent
    raise CommandError(f"{whose} no agent {handle}. {_choices(agents)}", ExitCode.USAGE)


def _only(agents: list[Agent]) -> Agent:
    if len(agents) == 1:
        return agents[0]
    raise CommandError(f"{OUTSIDE} {_choices(agents)}" if agents else NO_AGENT, ExitCode.USAGE)


def _choices(agents: list[Agent]) -> str:
    handles = ", ".join(f"@{agent.handle}" for agent in agents)
    return f"Choose with --agent: {handles}." if agents else NO_AGENT
