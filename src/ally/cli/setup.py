"""`ally setup`."""

import asyncio
import os
import re
import unicodedata
from itertools import count
from pathlib import Path
from zoneinfo import available_timezones

import click

from ally.cli.account import require_login, signed_in_client
from ally.cli.agent_move import move_agent
from ally.cli.background import ensure_server
from ally.cli.current_project import nearest_folder, own_agents, project_option
from ally.cli.daily_report import offer_daily_report
from ally.cli.lost_memory import mention_lost_memory
from ally.cli.names import same_name
from ally.cli.output import json_option, note, say, say_json
from ally.cli.project import register_folder
from ally.cli.taking_back import mend_project_list, take_back_restored
from ally.cli.terminal import can_ask, confirmed
from ally.cli.terminal_memory import offer_terminal_memory, set_terminal_memory
from ally.client import Client
from ally.daemon.core.folders import Folder
from ally.daemon.engines.drivers import DRIVERS, find_program, usual_engine
from ally.daemon.git.command import Git, has_git
from ally.daemon.machine.identity import register
from ally.daemon.projects.proposals import LOCAL_FILES, propose
from ally.daemon.projects.registry import marked_ids
from ally.daemon.projects.settings import SETTINGS_FILE, read_project_settings
from ally.daemon.projects.templates import add_templates
from ally.daemon.workdirs.keyed import checkout_of
from ally.home import Home
from ally.protocol.agents import Agent, AgentMove, NewAgent
from ally.protocol.base import Page
from ally.protocol.machines import Engine
from ally.protocol.members import Member, ProfileChange


@click.command()
@click.option(
    "--engine",
    type=click.Choice([engine.value for engine in Engine]),
    help="Of a new agent. Default: the first that is installed.",
)
@click.option("--handle", help="The agent's. Default: from the folder's name.")
@click.option(
    "--terminal-memory/--no-terminal-memory",
    default=None,
    help="Whether your terminal sessions here enter its memory. Default: ask, at first.",
)
@project_option
@json_option
def setup(
    engine: str | None,
    handle: str | None,
    terminal_memory: bool | None,
    path: Path | None,
    as_json: bool,
) -> None:
    """Make this folder a project, with an agent and your DM with it.

    It is safe to repeat, and overwrites nothing. With another --handle, it adds an agent that
    shares the project's memory. To make a project inside another, give --project .
    """
    home = Home.from_environment()
    mend_project_list(home)
    folder = path or nearest_folder(home, None) or Path.cwd()
    take_back_restored(home, folder)
    handle = (handle or "").lstrip("@＠") or None
    proposed, had_settings = _proposed(folder), Folder(folder).has(SETTINGS_FILE)
    with ensure_server(home), signed_in_client(home) as client:
        machine_id = register(home, require_login(home)).machine_id
        project, _ = register_folder(home, client, machine_id, folder)
        add_templates(Folder(folder), proposed)
        agent = known = _existing(client, project.id, handle)
        if agent is None:
            here = AgentMove(machine_id=machine_id, project_id=project.id)
            agent = known = _from_lost_machine(client, folder, handle, here)
        if agent is None:
            new = NewAgent(
                handle=handle or _free_handle(client, folder),
                machine_id=machine_id,
                engine=Engine(engine or usual_engine(home)),
                project_id=project.id,
            )
            agent = client.request("POST", "/agents", new, returns=Agent)
        dm = client.open_dm(agent.id)
        _adopt_timezone(client)
    if as_json:
        say_json({"project": project, "agent": agent, "dm": dm})
    else:
        done = "Already set up" if known else "Set up"
        say(f"{done}: @{agent.handle} ({agent.engine}) in {folder}")
    _show_proposed(proposed, written=not had_settings)
    if terminal_memory is not None:
        set_terminal_memory(home, project.id, folder, on=terminal_memory)
    elif not known:
        offer_terminal_memory(home, project.id, folder, may_ask=not as_json)
    if not known:
        offer_daily_report(home, project.id, may_ask=not as_json)
    _advise(home, agent, engine)
    mention_lost_memory(home, folder)


def handle_for(name: str, taken: list[str]) -> str:
    """A folder's name as a handle that nobody has."""
    stem = "-".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", name).lower()))
    stem = stem[:24].strip("-") or "agent"
    choices = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    taken = [*taken, "all", "online"]
    return next(each for each in choices if not any(same_name(each, other) for other in taken))


def _proposed(folder: Path) -> list[str]:
    """The lines that a project in git could have under `[worktrees]`, and has not."""
    given = read_project_settings(Folder(folder)).worktrees.model_dump(
        by_alias=True, exclude_unset=True
    )
    if checkout_of(folder) is None or not asyncio.run(has_git()):
        return []
    tracked = asyncio.run(Git(folder).output_or_empty("ls-files", "--", *LOCAL_FILES)).split()
    local = [name for name in LOCAL_FILES if name not in tracked and (folder / name).is_file()]
    return [
        line for name, line in propose(Folder(folder), local).lines().items() if name not in given
    ]


def _show_proposed(lines: list[str], *, written: bool) -> None:
    if lines:
        opening = (
            "For its tasks, ally.toml has" if written else "For its tasks, ally.toml could have"
        )
        listed = "\n".join(f"    {line}" for line in lines)
        note(f"{opening} this under [worktrees]:\n\n{listed}\n")
        note("The first task asks you to approve it, or `ally project trust` does so now.")


def _existing(client: Client, project_id: str, handle: str | None) -> Agent | None:
    agents = (agent for agent in own_agents(client) if agent.project_id == project_id)
    return next((a for a in agents if handle is None or same_name(a.handle, handle)), None)


def _from_lost_machine(
    client: Client, folder: Path, handle: str | None, here: AgentMove
) -> Agent | None:
    """Offer to move the agents here whose project this folder was, on a machine that is away.

    Only their owner knows whether that machine is lost, or is asleep while this folder is a copy.
    """
    marked, moved = marked_ids(folder), []
    for agent in own_agents(client):
        is_its = agent.project_id in marked and agent.machine_id != here.machine_id
        if (
            not is_its
            or agent.machine_online
            or not same_name(agent.handle, handle or agent.handle)
        ):
            continue
        note(f"@{agent.handle} has this project on {agent.machine_name}, which is offline.")
        if can_ask() and confirmed(f"Move @{agent.handle} here? It then no longer works there."):
            moved.append(move_agent(client, agent, here))
        else:
            note(f"It stays there. To bring it here, run `ally agent move {agent.handle}`.")
    return next(iter(moved), None)


def _free_handle(client: Client, folder: Path) -> str:
    members = client.request("GET", "/members", returns=Page[Member]).items
    return handle_for(folder.name, [member.handle for member in members])


def _adopt_timezone(client: Client) -> None:
    """Set the person's time zone from this machine's, if they have never used the web app.

    The web app would have set it.
    """
    me, named = client.me(), os.environ.get("TZ", "").lstrip(":") or "/etc/localtime"
    zone = os.path.realpath(named).rpartition("/zoneinfo/")[2] if named.startswith("/") else named
    if not me.has_password and me.timezone == "UTC" and zone in available_timezones():
        client.request("PATCH", "/me", ProfileChange(timezone=zone))


def _advise(home: Home, agent: Agent, engine: str | None) -> None:
    if engine and engine != agent.engine:
        note(f"Its engine stays as it is. For an agent on {engine}, give another --handle.")
    if agent.engine not in DRIVERS or not find_program(home, agent.engine):
        note(f"Its engine is not installed. `ally doctor` says how to get {agent.engine}.")
    if agent.stopped or not agent.machine_online:
        note("Bring it online with `ally start`.")
