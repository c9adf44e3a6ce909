"""`ally start`."""

import os
from pathlib import Path

import click

from ally.cli.account import needs_sign_in_link, new_sign_in_url, signed_in_client, web_app_url
from ally.cli.background import bring_online
from ally.cli.current_project import (
    agent_option,
    nearest_folder,
    project_agents,
    project_option,
    require_project,
)
from ally.cli.lost_memory import mention_lost_memory
from ally.cli.output import note, say
from ally.cli.stale_sign_in import stop_if_sign_in_is_stale
from ally.cli.taking_back import take_back_restored
from ally.client import Client
from ally.home import Home
from ally.protocol.agents import AgentChange


@click.command()
@project_option
@agent_option
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    help="Of the local server, if it has to be started. Default: ALLY_PORT, or 7700.",
)
def start(path: Path | None, handle: str | None, port: int | None) -> None:
    """Bring this project's agents online.

    Unless it is running, this starts the daemon in the background, with the local server if that
    is the one in use. Engines get the environment of this shell.
    """
    home = Home.from_environment()
    take_back_restored(home, path or nearest_folder(home, None) or Path.cwd())
    current = require_project(home, path)
    if port is not None:
        os.environ["ALLY_PORT"] = str(port)
    stop_if_sign_in_is_stale(home)
    bring_online(home)
    with signed_in_client(home) as client:
        for agent in project_agents(client, current, handle):
            if agent.stopped:
                client.change_agent(agent.id, AgentChange(stopped=False))
            say(f"@{agent.handle} is online, in {current.folder}")
        _point_to_web_app(client)
    mention_lost_memory(home, current.folder)


def _point_to_web_app(client: Client) -> None:
    note(f"The web app is at {web_app_url(client)}")
    if needs_sign_in_link(client):
        note(f"\nSign in there (the link works once):\n\n  {new_sign_in_url(client)}\n")
